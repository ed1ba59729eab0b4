#include "grid_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "data/sources.h"
#include "engine/grid/grid_results.h"
#include "settings/seed.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

Json spreadAsJson(const Spread& spread) {
    return {{"count", spread.count},
            {"mean", spread.mean},
            {"sd", spread.sd},
            {"min", spread.least},
            {"max", spread.most}};
}

std::string numberOrDash(double value) {
    return std::isnan(value) ? "-" : fmt::format("{:.6g}", value);
}

Json differencesAsJson(const GridResults& results) {
    Json all = Json::array();
    for (const GroupDifference& each : results.differences) {
        all.push_back({{"groups", {each.best, each.other}},
                       {"seeds", each.seeds},
                       {"mean", each.mean},
                       {"low", each.low},
                       {"high", each.high},
                       {"clear", each.isClear()}});
    }
    return all;
}

}  // namespace

void printConclusion(const Run& run) {
    if (kindOf(run.recording).rankingScores.empty() && !run.grid) return;
    const GridResults results = gridResults(run.recording);
    fmt::print("\n{}\n", results.conclusion());
    const bool isOpen =
        results.hasOneSeed() || std::ranges::any_of(results.groups, &GridGroup::isTied);
    if (results.groups.size() < 2 || !isOpen || kindOf(run.recording).rankingScores.empty()) return;
    try {
        const Experiment more = withMoreSeeds(run);
        std::vector<std::string> seeds;
        for (const Value& seed : std::ranges::find(more.grid, kSeed.key, &GridAxis::key)->values)
            seeds.push_back(toText(seed));
        fmt::print("For more seeds, run the experiment with --set 'sweep.seed=[{}]'{}\n",
                   fmt::join(seeds, ","),
                   more.base == run.asWritten().base
                       ? ""
                       : fmt::format(" --set data.validation={}", kUsualValidationShare));
    } catch (const InputError&) {
        fmt::print("The sweep is too large for more seeds; narrow it to the closest settings.\n");
    }
}

Json gridAsJson(const Run& run) {
    const GridResults results = gridResults(run.recording);
    const std::vector<std::string> metrics = gridMetrics(run.recording);
    Json json{{"axes", Json::array()},
              {"groups", Json::array()},
              {"winners", Json::array()},
              {"clear_winners", Json::array()},
              {"differences", differencesAsJson(results)},
              {"conclusion", results.conclusion()},
              {"chosen_on", results.chosenOn}};
    if (!results.whyNoWinner.empty()) json["reason"] = results.whyNoWinner;
    for (const GridAxis& axis : run.grid->grid) {
        Json values = Json::array();
        for (const Value& value : axis.values) values.push_back(toJson(value));
        json["axes"].push_back({{"key", axis.key}, {"values", values}});
    }
    for (const GridGroup& group : results.groups) {
        Json entry{{"name", results.label(group)},
                   {"arm", group.arm},
                   {"settings", toJson(group.values)},
                   {"cells", group.cells},
                   {"finished", group.finished},
                   {"diverged", group.diverged},
                   {"unfinished", group.unfinished()},
                   {"validation", spreadAsJson(group.validation)},
                   {"best_of_arm", group.inArm.isBest && group.inArm.isFinal},
                   {"metrics", Json::object()}};
        for (const std::string& metric : metrics) {
            const Spread spread = spreadOf(run.recording, group.cells, metric);
            if (spread.count > 0) entry["metrics"][metric] = spreadAsJson(spread);
        }
        if (group.overall.isBest && group.overall.isFinal) {
            json["winners"].push_back(json["groups"].size());
            if (group.overall.isClear) json["clear_winners"].push_back(json["groups"].size());
        }
        json["groups"].push_back(std::move(entry));
    }
    return json;
}

void printGrid(const Recording& recording, const std::string& metric) {
    const GridResults results = gridResults(recording);
    const std::vector<std::string> metrics = gridMetrics(recording);
    const bool known = std::ranges::count(metrics, metric) > 0;
    const std::string shown = known ? metric : metrics.front();
    if (!known && !metric.empty())
        warn(fmt::format("no metric is named \"{}\", so {} is shown.{}", metric, shown,
                         suggestion(metric, metrics)));

    std::vector<std::vector<std::string>> rows{{"arm"}};
    rows[0].insert(rows[0].end(), results.keys.begin(), results.keys.end());
    rows[0].insert(rows[0].end(),
                   {shown, "sd", "ranked on", "sd", "behind the best", "steps", "cells"});
    for (int index = 0; const GridGroup& group : results.groups) {
        const auto gap = std::ranges::find(results.differences, index++, &GroupDifference::other);
        std::vector<std::string>& row = rows.emplace_back(1, group.arm);
        for (const std::string& key : results.keys) row.push_back(toText(group.values.at(key)));
        const Spread spread = spreadOf(recording, group.cells, shown);
        const Spread steps = spreadOf(recording, group.cells, kStepsMetric);
        row.insert(row.end(),
                   {numberOrDash(spread.mean), numberOrDash(spread.sd),
                    numberOrDash(group.validation.mean), numberOrDash(group.validation.sd),
                    gap == results.differences.end() || gap->seeds < 2
                        ? "-"
                        : fmt::format("{:.3g} to {:.3g}", gap->low, gap->high),
                    steps.count > 0 ? withCommas(std::llround(steps.mean)) : "-", group.status()});
        if (!group.mark().empty()) row.push_back(group.mark());
    }
    printTable(rows);
    if (!results.chosenOn.empty())
        fmt::print("\nRanked on {}.", fmt::join(results.chosenOn, " or "));
}

void warnAboutCells(const Recording& recording) {
    std::vector<std::string> doubts;
    for (const ArmRecording& arm : recording.arms)
        std::ranges::copy(warningsAbout(arm), std::back_inserter(doubts));
    if (doubts.size() > 1)
        doubts[0] += fmt::format(". There are {} such warnings in all", doubts.size());
    if (!doubts.empty()) warn(doubts[0]);

    const auto count = std::ranges::count_if(recording.arms, &ArmRecording::diverged);
    if (count == 0) return;
    warn(fmt::format(
        "{} of {} diverged; the first: {}", withCommas(count),
        counted(std::ssize(recording.arms), "cell"),
        divergenceMessage(*std::ranges::find_if(recording.arms, &ArmRecording::diverged))));
}

}  // namespace tempera
