#include "figure/scale.h"
#include "kinds/rbm/methods/ladder_settings.h"
#include "mcmc/tempering/ladder_tuner.h"
#include "panels/common/arm_view.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/rbm/tempering/ladder_view.h"

namespace tempera {
namespace {

Figure drawBarrier(const Scene& scene, const Settings& /*view*/) {
    const std::optional<int> chosen = temperedArm(scene);
    if (!chosen) return noTemperedArm();
    Figure figure;
    Plot plot{.x = {.title = "Inverse temperature β, cold to hot", .low = 1, .reversed = true},
              .y = {.title = "Rejection rates, summed"},
              .tellsCurves = false};
    Extent heights{0, 0.1};
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        if (!isTempered(settingsAt(arm, scene.cursor))) continue;
        const Acceptance acceptance = recentAcceptance(arm, scene.cursor);
        if (acceptance.ofPair.empty() || std::isnan(acceptance.barrier())) continue;
        const std::vector<double> betas = betasAt(arm, acceptance.to);
        std::vector<QPointF> points{{1, 0}};
        for (const double share : acceptance.ofPair)
            points.emplace_back(betas[points.size()], points.back().y() + 1 - share);
        heights.include(points.back().y());
        plot.x.low = std::min(plot.x.low, betas.back());
        plot.curves.push_back({qText(arm.name), {Ink::Arm, index}, Curve::Plain, points});
        plot.curves.push_back({qText(arm.name + ", rungs"),
                               {Ink::Arm, index},
                               betas.size() > 30 ? Curve::Dots : Curve::Beads,
                               points});
        figure.legend.push_back({qText(arm.name), {Ink::Arm, index}, LegendEntry::PlainLine});
        if (index != *chosen) continue;
        // A pair that hardly ever swaps hides how high its part of the barrier is.
        const bool saturated = std::ranges::min(acceptance.ofPair) < 0.05;
        figure.note = QString("%1: the barrier is %2%3, which suggests %2%4; it has %5.")
                          .arg(qText(arm.name), saturated ? "at least " : "",
                               QString::number(acceptance.barrier(), 'f', 1),
                               qCounted(suggestedReplicas(acceptance.barrier()), "replica"),
                               QString::number(betas.size()));
    }
    if (plot.curves.empty()) return nothingToShow("Not every pair has been tried yet.");
    plot.x.low = std::min(plot.x.low, 0.99);
    enclose(plot.y, 0, heights.most);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel barrierPanel() {
    return {
        .name = "barrier",
        .title = "The barrier",
        .help =
            "Steep parts need more rungs. On a tuned ladder the dots are evenly spaced in height.",
        .draw = drawBarrier};
}

}  // namespace tempera
