#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/traced_chains.h"
#include "panels/common/curves.h"
#include "panels/common/extent.h"
#include "panels/gibbs/error_measures.h"
#include "panels/panel.h"

namespace tempera {
namespace {

const TextKey kErrorMeasureOption(
    choiceOption("measure", "Measure",
                 {{"error", "Error"},
                  {series::kKlDivergence, "KL divergence"},
                  {series::kVarianceRatio, "Variance ratio"},
                  {series::kLargestDeviation, "Largest deviation"}},
                 "The target's usual error, or another. KL also sees narrow "
                 "directions."));

Figure drawErrorTrend(const Scene& scene, const Settings& view) {
    std::vector measures(kUsualErrors.begin(), kUsualErrors.end());
    measures.insert(measures.end(), {{series::kKlDivergence, "KL divergence (nats)"},
                                     {series::kVarianceRatio, "Sampled over true variance"},
                                     {series::kLargestDeviation, "Largest deviation (sd)"}});
    for (const auto& [series, title] : measures) {
        if (view[kErrorMeasureOption] != "error" && view[kErrorMeasureOption] != series) continue;
        Figure figure =
            curvesFigure(scene, view, {.series = series, .axisTitle = title, .fromZero = true});
        if (figure.blocks.empty()) continue;
        Plot& plot = std::get<Plot>(figure.blocks[0].content);
        Extent positive;
        Extent peaks;
        for (const Curve& curve : plot.curves) {
            Extent own;
            for (const QPointF& point : curve.points) own.include(point.y() > 0 ? point.y() : NAN);
            peaks.include(own.most);
            for (const double value : {own.least, own.most}) positive.include(value);
        }
        // An arm that runs away may leave the plot.
        if (peaks.least > 0)
            plot.y.high = std::min(std::max(plot.y.high, peaks.least), 1000 * peaks.least);
        if (positive.most > 30 * positive.least) {
            plot.y.log = true;
            plot.y.low = std::pow(10.0, std::floor(std::log10(positive.least)));
        }
        return figure;
    }
    return nothingToShow("This measure needs an exact answer that the target does not have.");
}

}  // namespace

Panel errorPanel() {
    return {.name = "error",
            .title = "Error over time",
            .help = "Noise dies away as the run goes on. What levels off is bias.",
            .options = {kErrorMeasureOption},
            .draw = drawErrorTrend};
}

}  // namespace tempera
