#include "kinds/density/plane_recorder.h"
#include "panels/common/grouped_bars.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

Figure drawModeWeights(const Scene& scene, const Settings& /*view*/) {
    const auto chosen = Traced(scene, scene.arm).frame(frames::kModeWeights);
    if (!chosen) return nothingYet();
    if (chosen->extent(1) < 2) return nothingToShow("This density has one mode.");
    std::vector<BarSeries> bars{{"exact", {Ink::Muted}, chosen->row(1)}};
    int others = 0;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const auto weights = traced.frame(frames::kModeWeights);
        if (weights && std::ranges::equal(weights->row(1), chosen->row(1))) {
            bars.push_back({qText(traced.arm().name), traced.ink(), weights->row(0)});
        } else if (weights) {
            ++others;
        }
    }
    Figure figure = groupedBars("Mode, from left to right", bars);
    if (others > 0) figure.note = "Left out: " + qCounted(others, "arm") + " on another density.";
    return figure;
}

}  // namespace

Panel modeWeightsPanel() {
    return {.name = "mode-weights",
            .title = "The weights of the modes",
            .help = "The share of all chains' draws in each mode, beside its exact probability.",
            .draw = drawModeWeights};
}

}  // namespace tempera
