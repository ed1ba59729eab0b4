#include "mcmc/total_variation.h"

#include "panels/common/curves.h"
#include "panels/common/extent.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

Figure drawTotalVariation(const Scene& scene, const Settings& view) {
    Figure figure = curvesFigure(
        scene, view, {.series = series::kTotalVariation, .axisTitle = "Total variation"});
    if (figure.blocks.empty()) return nothingYet();
    auto& plot = std::get<Plot>(figure.blocks[0].content);
    Extent extent{0.1, 1};
    for (const Curve& curve : plot.curves) {
        for (const QPointF& point : curve.points) extent.include(point.y() > 0 ? point.y() : 1);
    }
    plot.y = {.title = plot.y.title,
              .low = std::pow(10.0, std::floor(std::log10(std::max(extent.least, 1e-6)))),
              .high = 1,
              .log = true};
    figure.help = Traced(scene, scene.arm).traits().distanceHelp;
    return figure;
}

}  // namespace

Panel totalVariationPanel() {
    return {.name = "total-variation",
            .title = "Distance from the target",
            .help = "The probability that is in the wrong place.",
            .draw = drawTotalVariation};
}

}  // namespace tempera
