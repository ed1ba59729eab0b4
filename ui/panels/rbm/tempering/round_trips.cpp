#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/curves.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

Figure drawRoundTrips(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(scene, view,
                                 {.series = series::kRoundTrips,
                                  .axisTitle = "Round trips of this ladder",
                                  .fromZero = true});
    if (figure.blocks.empty()) return noTemperedArm();
    std::get<Plot>(figure.blocks.front().content).y.whole = true;
    QStringList idle;
    for (const ArmRecording& arm : scene.arms()) {
        if (!travelWarning(arm, scene.cursor).isEmpty()) idle << qText(arm.name);
    }
    if (!idle.isEmpty()) figure.note = "No round trip yet: " + idle.join(", ") + '.';
    return figure;
}

}  // namespace

Panel roundTripsPanel() {
    return {.name = "round-trips",
            .title = "Round trips",
            .help = "Journeys from cold to hot and back. Where it is flat, nothing new comes down.",
            .options = {kProgressOption},
            .draw = drawRoundTrips};
}

}  // namespace tempera
