#include "panels/common/grouped_bars.h"

#include "panels/common/extent.h"
#include "panels/common/text.h"

namespace tempera {

Figure groupedBars(const QString& axisTitle, const std::vector<BarSeries>& series) {
    const auto groups = static_cast<int>(series.front().shares.size());
    const double width = 0.84 / static_cast<double>(series.size());
    Figure figure;
    Plot plot{.x = {.title = axisTitle, .low = 0.5, .high = groups + 0.5, .namesCells = true},
              .y = {.title = "Probability"},
              .tellsCurves = false};
    for (int group = 1; group <= groups; ++group)
        plot.x.ticks.push_back({1.0 * group, QString::number(group)});
    Extent extent{0, 0.6};
    for (double left = 0.58; const auto& [name, ink, shares] : series) {
        for (int group = 0; group < groups; ++group) {
            const double share = shares[group];
            if (!std::isfinite(share)) continue;
            extent.include(share);
            plot.boxes.push_back(
                {{left + group, 0, 0.94 * width, share}, ink, name, share, decimals(share, 2)});
        }
        figure.legend.push_back({name, ink, LegendEntry::Patch});
        left += width;
    }
    plot.y.high = extent.most > 0.72 ? 1 : 0.8;
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace tempera
