#include "engine/kind.h"
#include "figure/scale.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/grid/grid_view.h"

namespace tempera {
namespace {

constexpr std::size_t kMostDifferences = 12;

Figure drawDifferences(const Scene& scene, const Settings& /*view*/) {
    const GridResults results = gridResults(*scene.recording);
    std::vector<GroupDifference> shown = results.differences;
    std::erase_if(shown, [](const GroupDifference& each) { return each.seeds == 0; });
    if (shown.empty()) return nothingToShow(qText(results.conclusion()));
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
