#include "panels/catalogue.h"
#include "panels/common/curves.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

Figure drawRoundTrips(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(
        scene, view,
        {.series = tracks::kRoundTrips, .axisTitle = "Round trips so far", .fromZero = true});
    if (figure.blocks.empty()) return noTemperedArm();
    std::get<Plot>(figure.blocks.front().content).y.whole = true;
    QStringList idle;
    for (const ArmRecording& arm : scene.arms()) {
        if (!travelWarning(arm, scene.cursor).isEmpty()) idle << qText(arm.name);
    }
    if (!idle.isEmpty()) figure.note = "No round trip yet: " + idle.join(", ") + '.';
    return figure;
}

Figure drawTripAcceptance(const Scene& scene, const Settings& view) {
    const Figure figure = curvesFigure(scene, view,
                                       {.series = tracks::kTripAcceptance,
                                        .axisTitle = "Share of trips accepted",
                                        .fromZero = true});
    return figure.blocks.empty() ? nothingToShow("No arm uses tempered transitions.") : figure;
}

}  // namespace

Panel tripAcceptancePanel() {
    return {.name = "trip-acceptance",
            .title = "Tempered transitions",
            .help =
                "A trip to the hot end and back is taken whole or not at all. At zero, this is "
                "plain Gibbs.",
            .options = {progressOption()},
            .draw = drawTripAcceptance,
            .kinds = kRbmKinds};
}

Panel roundTripsPanel() {
    return {.name = "round-trips",
            .title = "Round trips",
            .help = "Journeys from cold to hot and back. Where it is flat, nothing new comes down.",
            .options = {progressOption()},
            .draw = drawRoundTrips,
            .kinds = kRbmKinds};
}

}  // namespace tempera
