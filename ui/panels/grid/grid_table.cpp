#include "engine/kind.h"
#include "panels/common/text.h"
#include "panels/grid/grid_view.h"

namespace tempera {
namespace {

enum class GroupOrder : std::uint8_t { Winners, Grid };
const Key<GroupOrder> kGroupOrderOption(
    choiceOption("order", "Order", {{"winners", "Winners first"}, {"grid", "As the grid"}},
                 "Winners and then diverged settings at the top, or the order of the grid."));

// Winners, and then failures, come first, so that a table that is cut short still has them.
int precedenceOf(const GridGroup& group) {
    if (group.overall.isBest) return 0;
    if (group.isTied || !group.mark().empty()) return 1;
    return group.diverged > 0 ? 2 : 3;
}

void addNames(Table& table, const GridResults& results) {
    const bool withArm = results.severalArms || results.keys.empty();
    if (withArm) table.header.push_back({.text = "Arm"});
    for (const std::string& key : results.keys)
        table.header.push_back({.text = qText(experimentSchema().at(key).label)});
    table.nameColumns = static_cast<int>(table.header.size());
    for (const GridGroup& group : results.groups) {
        std::vector<Table::Cell>& row = table.rows.emplace_back();
        if (withArm) row.push_back({.text = qText(group.arm)});
        for (const std::string& key : results.keys)
            row.push_back(
                {.text = group.values.has(key) ? qText(toText(group.values.at(key))) : "–"});
    }
}

void addNumbers(Table& table, const QString& heading, const std::vector<Spread>& spreads,
                bool withDeviation) {
    const NumberFormat format(spreads);
    table.header.push_back({.text = heading});
    if (withDeviation) table.header.push_back({.text = "SD"});
    for (std::size_t row = 0; row < spreads.size(); ++row) {
        table.rows[row].push_back({format(spreads[row].mean), spreads[row].mean});
        if (withDeviation)
            table.rows[row].push_back({format(spreads[row].sd), spreads[row].sd, {Ink::Muted}});
    }
}

void addOutcomes(Table& table, const GridResults& results, bool asNumbers) {
    const bool judged = std::ranges::any_of(results.groups, [](const GridGroup& group) {
        return group.isTied || !group.mark().empty();
    });
    table.header.push_back({.text = asNumbers ? "Cells" : "Runs"});
    if (judged) table.header.push_back({.text = "Outcome"});
    for (std::size_t row = 0; row < results.groups.size(); ++row) {
        const GridGroup& group = results.groups[row];
        const Ink::Role open =
            group.unfinished() > 0 || !group.faults.empty() ? Ink::Warning : Ink::Muted;
        table.rows[row].push_back(
            {.text = qText(group.status()), .ink = {group.diverged > 0 ? Ink::Bad : open}});
        if (!judged) continue;
        table.rows[row].push_back(
            group.isTied ? Table::Cell{.text = "too close to call", .ink = {Ink::Muted}}
                         : Table::Cell{.text = qText(group.mark()), .ink = {Ink::Good}});
    }
}

Figure drawGridTable(const Scene& scene, const Settings& view) {
    const GridResults& results = scene.grid->results;
    Figure figure{.note = winnerNote(*scene.grid)};
    const std::string metric = chosenMetric(scene, view, figure);
    std::vector<Spread> values;
    std::vector<Spread> validation;
    std::vector<Spread> steps;
    for (const GridGroup& group : results.groups) {
        values.push_back(spreadOf(*scene.recording, group.cells, metric));
        validation.push_back(group.validation);
        steps.push_back(spreadOf(*scene.recording, group.cells, kStepsMetric));
    }
    const bool repeated = results.groups.front().cells.size() > 1;
    if (repeated) figure.note.prepend("Mean and standard deviation over the finished seeds. ");

    Table table;
    addNames(table, results);
    addNumbers(table, metricTitle(scene, metric), values, repeated);
    if (!results.chosenOn.empty() && results.chosenOn != std::vector{metric})
        addNumbers(table,
                   results.scoreWords.starts_with("validation")
                       ? "Validation"
                       : capitalised(qText(results.scoreWords)),
                   validation, repeated);
    const auto isTimed = [](const ArmRecording& arm) { return arm.secondsAllowed() > 0; };
    if (metric != kStepsMetric && std::ranges::any_of(scene.arms(), isTimed))
        addNumbers(table, "Steps", steps, false);
    addOutcomes(table, results, scene.asNumbers);

    if (view[kGroupOrderOption] == GroupOrder::Winners) {
        std::multimap<int, std::vector<Table::Cell>> ranked;
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            ranked.emplace(precedenceOf(results.groups[row]), std::move(table.rows[row]));
        table.rows.clear();
        for (auto& [precedence, row] : ranked) table.rows.push_back(std::move(row));
    }
    figure.blocks.push_back({.content = std::move(table)});
    return figure;
}

}  // namespace

Panel gridTablePanel() {
    return {.name = "sweep-table",
            .title = "Results of the grid",
            .help = "Where each setting ends, over its seeds.",
            .options = {kMetricOption, kGroupOrderOption},
            .draw = drawGridTable,
            .needsGrid = true,
            .offers = [](const Scene& scene, std::string_view /*key*/) {
                return metricChoices(scene);
            }};
}

}  // namespace tempera
