#include <numeric>
#include <set>

#include "data/data_set.h"
#include "figure/scale.h"
#include "panels/common/curves.h"
#include "panels/kind_panels.h"

namespace tempera {
namespace {

enum class ShownGroups : std::uint8_t { Few, All };
const Key<ShownGroups> kGroupsOption(
    choiceOption("groups", "Settings", {{"few", "The leading few"}, {"all", "All settings"}},
                 "Of more than seven settings, the winners and the followed one "
                 "are drawn, unless all are asked for."));

void addCeilings(const Scene& scene, const std::vector<int>& groups, Plot& plot) {
    constexpr std::size_t kMostCeilings = 4;
    std::set<double> ceilings;
    for (const int group : groups) {
        const DataSummary& data = scene.arms()[scene.grid->results.groups[group].cells[0]].data;
        if (data.ceiling) ceilings.insert(*data.ceiling);
    }
    if (ceilings.empty() || ceilings.size() > kMostCeilings) return;
    // Labels among the curves would hide them, so only the highest has one.
    const double highest = *ceilings.rbegin();
    const QString label = ceilings.size() == 1 ? "ceiling " + numberText(highest) : "ceilings";
    for (const double ceiling : ceilings)
        plot.rules.push_back({Qt::Horizontal, ceiling, ceiling == highest ? label : QString()});
    plot.y.high = std::max(plot.y.high, highest + 0.13 * (highest - plot.y.low));
}

Figure drawGridCurves(const Scene& scene, const Settings& view) {
    Figure choice;
    const std::string metric = chosenMetric(scene, view, choice);
    std::vector<int> groups = scene.grid->shown;
    if (view[kGroupsOption] == ShownGroups::All) {
        groups.resize(scene.grid->results.groups.size());
        std::iota(groups.begin(), groups.end(), 0);
    }
    Figure figure = groupCurvesFigure(*scene.grid, groups, view,
                                      {.series = metric, .axisTitle = metricTitle(scene, metric)});
    if (figure.blocks.empty()) {
        const bool hasSeries = gridMetrics(*scene.recording).size() > 1;
        return hasSeries ? nothingToShow("These settings have no curve of this metric.")
                         : nothingYet();
    }
    figure.unmet = choice.unmet;
    if (const std::string& score = panelsOf(*scene.recording).trainingScore;
        !score.empty() && metric.starts_with(score))
        addCeilings(scene, groups, std::get<Plot>(figure.blocks.front().content));
    return figure;
}

}  // namespace

Panel gridCurvesPanel() {
    return {
        .name = "sweep-curves",
        .title = "Mean and spread",
        .help =
            "A line for each setting's mean over its seeds, in a band from the least to the most.",
        .options = {kMetricOption, kProgressOption, kGroupsOption},
        .draw = drawGridCurves,
        .needsGrid = true,
        .offers = [](const Scene& scene, std::string_view /*key*/) {
            std::vector<Choice> choices = metricChoices(scene);
            if (choices.size() > 1) choices.pop_back();  // Steps make no curve.
            return choices;
        }};
}

}  // namespace tempera
