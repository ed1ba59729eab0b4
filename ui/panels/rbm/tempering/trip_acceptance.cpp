#include "kinds/rbm/recorders/swap_recorder.h"
#include "panels/common/curves.h"
#include "panels/panel.h"

namespace tempera {
namespace {

Figure drawTripAcceptance(const Scene& scene, const Settings& view) {
    const Figure figure = curvesFigure(scene, view,
                                       {.series = series::kTripAcceptance,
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
            .options = {kProgressOption},
            .draw = drawTripAcceptance};
}

}  // namespace tempera
