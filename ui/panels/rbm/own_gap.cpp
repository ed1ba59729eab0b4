#include "figure/scale.h"
#include "kinds/rbm/training/own_chains.h"
#include "panels/common/curves.h"
#include "panels/common/extent.h"

namespace tempera {
namespace {

void addErrorBands(const Scene& scene, const Settings& view, Plot& plot) {
    const Progress progress(scene, view);
    Extent extent{plot.y.low, plot.y.high};
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const Series* gaps = arm.findSeries(series::kOwnGap);
        const Series* errors = arm.findSeries(series::kOwnGapError);
        if (!gaps || !errors) continue;
        Band band{QString::fromStdString(arm.name), {Ink::Arm, index}, {}, {}};
        for (int point = 0; point < gaps->countUpTo(scene.cursor); ++point) {
            const auto& [step, gap] = (*gaps)[point];
            const Series::Entry* error = errors->at(step);
            if (!error || !std::isfinite(gap + error->value)) continue;
            band.lower.emplace_back(progress.of(arm, step), gap - 2 * error->value);
            band.upper.emplace_back(progress.of(arm, step), gap + 2 * error->value);
            extent.include(band.lower.back().y());
            extent.include(band.upper.back().y());
        }
        plot.bands.push_back(std::move(band));
    }
    plot.y.low = extent.least;
    plot.y.high = extent.most;
}

Figure drawOwnGap(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(
        scene, view,
        {.series = series::kOwnGap,
         .axisTitle = "Excess free energy (nats)",
         .fromZero = true,
         .role = {"over fresh chains", "over fresh chains"},
         .companions = {{series::kOwnExactGap, {"over the exact mean", "over the exact mean"}}}});
    if (figure.blocks.empty())
        return nothingToShow("No fresh chains are run, as \"Sweeps watched\" is zero.");
    Plot& plot = std::get<Plot>(figure.blocks.front().content);
    plot.rules.push_back({Qt::Horizontal, 0, {}});
    if (scene.grid) return figure;
    addErrorBands(scene, view, plot);
    if (!plot.bands.empty())
        figure.note =
            "Bands are two standard errors. Fresh chains start at the data, and may be stuck too.";
    return figure;
}

}  // namespace

Panel ownGapPanel() {
    return {.name = "own-gap",
            .title = "Own chains against fresh ones",
            .help = "Above zero, the model is learning from states less probable than its own.",
            .options = {kProgressOption},
            .draw = drawOwnGap};
}

}  // namespace tempera
