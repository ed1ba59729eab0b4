#include "panels/catalogue.h"
#include "panels/curves.h"
#include "panels/ladder_view.h"

namespace tempera {
namespace {

Figure drawRoundTrips(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(
        scene, view,
        {.series = tracks::kRoundTrips, .axisTitle = "Round trips so far", .fromZero = true});
    if (figure.blocks.empty()) return noTemperedArm();
    std::get<Plot>(figure.blocks.front().content).y.whole = true;
    return figure;
}

}  // namespace

Panel roundTripsPanel() {
    return {.name = "round-trips",
            .title = "Round trips",
            .help = "Journeys from cold to hot and back. Where it is flat, nothing new comes down.",
            .options = {progressOption()},
            .draw = drawRoundTrips};
}

}  // namespace tempera
