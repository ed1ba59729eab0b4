#include "engine/kind.h"
#include "figure/scale.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/grid/grid_view.h"

namespace tempera {
namespace {

constexpr std::size_t kMostDifferences = 12;

// Over the seeds that have come so far, finished or not.
double newestMean(const Scene& scene, const GridGroup& group, const std::string& metric) {
    double sum = 0;
    double seeds = 0;
    for (const int cell : group.cells) {
        const Series* series = scene.arms()[cell].findSeries(metric);
        if (const auto* entry = series ? series->at(scene.cursor) : nullptr) {
            sum += entry->value;
            ++seeds;
        }
    }
    return sum / seeds;
}

// What there is to see while nothing can be ranked.
Figure lastValues(const Scene& scene, const GridResults& results) {
    constexpr std::size_t kMostMetrics = 2;
    std::vector<std::string> metrics = gridMetrics(*scene.recording);
    metrics.resize(std::min(kMostMetrics, metrics.size()));
    Table table{.header = {{"Arm"}}};
    for (const std::string& metric : metrics) table.header.push_back({metricTitle(scene, metric)});
    for (const GridGroup& group : results.groups) {
        auto& row = table.rows.emplace_back(1, Table::Cell{qText(results.label(group))});
        for (const std::string& metric : metrics) {
            const double mean = newestMean(scene, group, metric);
            row.push_back({std::isnan(mean) ? "–" : numberText(mean), mean});
        }
    }
    return {.blocks = {{.content = std::move(table)}}, .note = qText(results.conclusion())};
}

Figure drawDifferences(const Scene& scene, const Settings& /*view*/) {
    const GridResults results = gridResults(*scene.recording);
    std::vector<GroupDifference> shown = results.differences;
    std::erase_if(shown, [](const GroupDifference& each) { return each.seeds == 0; });
    if (shown.empty()) {
        return results.groups.size() > 1 ? lastValues(scene, results)
                                         : nothingToShow("There is only one arm.");
    }
    std::ranges::sort(shown, {}, [](const auto& each) { return std::pair(each.mean, each.other); });
    Figure figure{.note = qText(results.conclusion())};
    if (shown.size() > kMostDifferences) {
        figure.note +=
            QString(" The closest %1 of %2 are drawn.").arg(kMostDifferences).arg(shown.size());
        shown.resize(kMostDifferences);
    }
    const bool hasOneBest =
        std::ranges::count(shown, shown[0].best, &GroupDifference::best) == std::ssize(shown);
    const QString best =
        hasOneBest ? qText(results.label(results.groups[shown[0].best])) : "the best";

    Plot plot{
        .x = {.title = capitalised(qText(results.scoreWords)) + " behind " + best},
        .y = {.high = static_cast<double>(shown.size()), .reversed = true, .namesCells = true},
        .rules = {{Qt::Vertical, 0, {}, {Ink::Text}}},
        .tellsCurves = false};
    Extent extent{0, 0};
    for (const GroupDifference& each : shown) {
        const QString name = qText(results.label(results.groups[each.other]));
        const double row = static_cast<double>(plot.y.ticks.size()) + 0.5;
        const Ink ink{each.isClear() ? Ink::Text : Ink::Muted};
        plot.y.ticks.push_back({row, name});
        if (each.seeds > 1)
            plot.curves.push_back(
                {name + ", interval", ink, Curve::Plain, {{each.low, row}, {each.high, row}}});
        plot.curves.push_back({name, ink, Curve::Beads, {{each.mean, row}}});
        for (const double value : {each.mean, each.low, each.high}) extent.include(value);
    }
    const double margin = (extent.most - extent.least) / 20;
    enclose(plot.x, extent.least - margin, extent.most + margin);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel differencesPanel() {
    return {.name = "differences",
            .title = "Which is better?",
            .help = "Differences paired by seed. A lead is clear if its 95% interval misses zero.",
            .draw = drawDifferences,
            .comparesCells = true,
            .command = "More seeds"};
}

}  // namespace tempera
