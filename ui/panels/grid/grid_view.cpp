#include "panels/grid/grid_view.h"

#include <numeric>
#include <ranges>

#include "engine/grid/grid.h"
#include "figure/scale.h"
#include "panels/common/text.h"
#include "panels/kind_panels.h"

namespace tempera {
namespace {

constexpr std::size_t kGroupColours = 7;

int groupOfCell(const GridResults& results, int cell) {
    const auto holds = [&](const GridGroup& group) {
        return std::ranges::count(group.cells, cell) > 0;
    };
    return static_cast<int>(std::ranges::find_if(results.groups, holds) - results.groups.begin());
}

bool isUnderWay(const Scene& scene, const GridGroup& group) {
    const auto hasBegun = [&](int cell) { return scene.arms()[cell].step > 0; };
    return group.unfinished() > 0 && std::ranges::any_of(group.cells, hasBegun);
}

std::vector<int> groupsToShow(const GridResults& results, const Scene& scene) {
    std::vector<int> all(results.groups.size());
    std::iota(all.begin(), all.end(), 0);
    if (all.size() <= kGroupColours) return all;

    std::vector<int> shown;
    const auto take = [&](const auto& wanted) {
        for (const int group : all) {
            if (shown.size() < kGroupColours && wanted(results.groups[group]) &&
                std::ranges::count(shown, group) == 0)
                shown.push_back(group);
        }
    };
    // The first cell is followed until someone chooses, so it has no claim.
    if (scene.arm > 0) shown.push_back(groupOfCell(results, scene.arm));
    take([](const GridGroup& group) { return group.overall.isBest; });
    take([](const GridGroup& group) { return group.inArm.isBest; });
    take([&](const GridGroup& group) { return isUnderWay(scene, group); });
    if (!results.whyNoWinner.empty()) take([](const GridGroup& /*group*/) { return true; });
    std::ranges::sort(shown);
    return shown;
}

}  // namespace

GridView::GridView(const Scene& scene)
    : whole(scene), results(gridResults(*scene.recording)), shown(groupsToShow(results, scene)) {}

Scene GridView::sampleScene() const {
    std::vector<int> groups = shown;
    const int followed = groupOfCell(results, whole.arm);
    if (std::ranges::count(groups, followed) == 0) groups.push_back(followed);
    // Every group has its seeds in the same order.
    const std::vector<int>& repeats = results.groups[followed].cells;
    const std::size_t seed = std::ranges::find(repeats, whole.arm) - repeats.begin();
    Scene scene{&sample_, whole.cursor, 0, this, {}, whole.isStill, whole.asNumbers};
    sample_.arms.clear();
    for (const int index : groups) {
        const GridGroup& group = results.groups[index];
        if (index == followed) scene.arm = scene.armCount();
        ArmRecording& arm = sample_.arms.emplace_back(
            whole.arms()[group.cells[std::min(seed, group.cells.size() - 1)]]);
        arm.name = results.label(group);
        if (!arm.cell) continue;
        for (const auto& [key, value] : arm.cell->values) {
            if (isSeedKey(key)) arm.name += ", " + key + ' ' + toText(value);
        }
    }
    return scene;
}

std::vector<int> GridView::cellsDrawn(const GridGroup& group) const {
    std::vector<int> cells;
    std::ranges::copy_if(group.cells, std::back_inserter(cells), [&](int cell) {
        const ArmRecording& arm = whole.arms()[cell];
        return group.finished > 0 ? arm.status() == "finished" : !arm.clock.empty();
    });
    return cells;
}

QString GridView::remarkOn(const std::vector<int>& groups) const {
    QStringList parts;
    const auto seeds = std::ssize(results.groups[groups.front()].cells);
    const auto drawn = [&](int group) { return std::ssize(cellsDrawn(results.groups[group])); };
    const auto [fewest, most] = std::ranges::minmax(groups | std::views::transform(drawn));
    if (seeds > 1 && fewest == seeds) {
        parts << QString("Mean and range of %1 seeds.").arg(seeds);
    } else if (seeds > 1) {
        const QString from = fewest > 0 && fewest < most ? QString("%1 to ").arg(fewest) : "";
        parts << QString("Mean and range of %1%2 of the %3 seeds.").arg(from).arg(most).arg(seeds);
    }
    if (groups.size() < results.groups.size()) {
        QStringList which{results.whyNoWinner.empty() ? "those with the highest means"
                                                      : "the first"};
        const auto goesOn = [&](int group) { return isUnderWay(whole, results.groups[group]); };
        if (std::ranges::any_of(groups, goesOn)) which << "those under way";
        if (whole.arm > 0) which << "the followed one";
        parts << QString("%1 of %2 settings: %3.")
                     .arg(groups.size())
                     .arg(results.groups.size())
                     .arg(which.join(", "));
    }
    return parts.join(' ');
}

const TextKey kMetricOption(
    {.key = "metric",
     .label = "Metric",
     .automatic = "the most telling",
     .help = "The name of a series, or steps. It has no say in which setting wins."});

std::vector<Choice> metricChoices(const Scene& scene) {
    std::vector<Choice> choices;
    for (const std::string& metric : gridMetrics(*scene.recording))
        choices.push_back({metric, metricTitle(scene, metric).toStdString()});
    return choices;
}

std::string chosenMetric(const Scene& scene, const Settings& view, Figure& figure) {
    const std::vector<std::string> metrics = gridMetrics(*scene.recording);
    if (!view.has(kMetricOption)) return metrics.front();
    const std::string& wanted = view[kMetricOption];
    if (std::ranges::count(metrics, wanted) > 0) return wanted;
    figure.unmet = qText("no metric is named \"" + wanted + "\", so " + metrics.front() +
                         " is shown." + suggestion(wanted, metrics));
    return metrics.front();
}

QString metricTitle(const Scene& scene, std::string_view metric) {
    QString name = qText(metric);
    if (metric == panelsOf(*scene.recording).trainingScore) name.prepend("training ");
    for (const QString split : {"test", "validation"}) {
        if (name.contains('_' + split)) name = split + ' ' + name.remove('_' + split);
    }
    if (name.endsWith("_ais")) name = name.chopped(4) + " (AIS)";
    name.replace("_likelihood", "-likelihood").replace("rhat", "R-hat").replace("kl_", "KL ");
    name.replace("ess_bulk", "bulk ESS")
        .replace("ess_tail", "tail ESS")
        .replace("ess_per", "ESS per")
        .replace('_', ' ');
    return capitalised(name);
}

QString winnerNote(const GridView& grid) {
    QStringList parts{qText(grid.results.conclusion())};
    const auto isEstimated = [](const std::string& series) { return series.ends_with("_ais"); };
    if (std::ranges::any_of(grid.results.chosenOn, isEstimated))
        parts << "Intervals include the bands of AIS.";
    int diverged = 0;
    int unfinished = 0;
    for (const GridGroup& group : grid.results.groups) {
        diverged += group.diverged;
        unfinished += group.unfinished();
    }
    if (diverged > 0) parts << qCounted(diverged, "run") + " diverged.";
    if (unfinished > 0) parts << qCounted(unfinished, "run") + " unfinished.";
    const Recording& recording = *grid.whole.recording;
    if (const auto warning = panelsOf(recording).gridWarning) parts << warning(recording);
    parts.removeAll(QString());
    return parts.join(' ');
}

NumberFormat::NumberFormat(const std::vector<Spread>& spreads) {
    std::vector<double> sizes;
    for (const Spread& spread : spreads) {
        if (spread.count > 0 && spread.mean != 0) sizes.push_back(std::abs(spread.mean));
    }
    if (sizes.empty()) return;
    std::ranges::sort(sizes);
    decimals_ = std::max(0, 3 - static_cast<int>(std::floor(std::log10(sizes[sizes.size() / 4]))));
}

QString NumberFormat::operator()(double value) const {
    if (std::isnan(value)) return "–";
    if (decimals_ > 6 || std::abs(value) >= 1000) return numberText(value);
    return QString::number(value, 'f', decimals_).replace('-', QChar(0x2212));
}

}  // namespace tempera
