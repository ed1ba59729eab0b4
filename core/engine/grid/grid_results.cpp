

#include "engine/grid/grid_results.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <set>

#include "data/sources.h"
#include "engine/grid/grid.h"
#include "engine/kind.h"
#include "settings/seed.h"

namespace tempera {
namespace {

std::optional<double> finalValue(const ArmRecording& arm, std::string_view metric) {
    if (arm.diverged || !arm.hasEnded()) return std::nullopt;
    if (metric == kStepsMetric) return static_cast<double>(arm.step);
    const Series* series = arm.findSeries(metric);
    if (!series || series->empty() || series->back().step != arm.step) return std::nullopt;
    const double value = series->back().value;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Spread spreadOfValues(const std::vector<double>& values) {
    if (values.empty()) return {};
    const auto count = static_cast<double>(values.size());
    Spread spread{.count = static_cast<int>(values.size()),
                  .mean = std::accumulate(values.begin(), values.end(), 0.0) / count,
                  .least = std::ranges::min(values),
                  .most = std::ranges::max(values)};
    double squares = 0;
    for (const double value : values) squares += (value - spread.mean) * (value - spread.mean);
    if (count > 1) spread.sd = std::sqrt(squares / (count - 1));
    return spread;
}

// Among several runs, an arm's name has its run's label in front.
std::string armOfCell(const ArmRecording& arm) {
    if (!arm.cell) return arm.name;
    const std::size_t place = arm.name.rfind(arm.cell->name());
    const std::string label = place == std::string::npos ? "" : arm.name.substr(0, place);
    return arm.cell->arm == "main" && label.ends_with(": ") ? label.substr(0, label.size() - 2)
                                                            : label + arm.cell->arm;
}

void groupCells(const Recording& recording, GridResults& results) {
    std::map<std::string, std::size_t> places;
    for (int index = 0; index < std::ssize(recording.arms); ++index) {
        const ArmRecording& arm = recording.arms[index];
        GridGroup fresh{.arm = armOfCell(arm)};
        std::string identity = fresh.arm;
        const GridCell cell = arm.cell.value_or(GridCell());
        for (const auto& [key, value] : cell.values) {
            if (isSeedKey(key)) continue;
            if (std::ranges::count(results.keys, key) == 0) results.keys.push_back(key);
            fresh.values.set(key, value);
            identity += '\n' + toText(value);
        }
        const auto [place, isNew] = places.try_emplace(identity, results.groups.size());
        if (isNew) results.groups.push_back(std::move(fresh));
        GridGroup& group = results.groups[place->second];
        group.cells.push_back(index);
        if (arm.hasEnded()) ++(arm.diverged ? group.diverged : group.finished);
        results.severalArms |= group.arm != results.groups.front().arm;
    }
}

std::string seedsOf(const ArmRecording& arm) {
    std::string seeds;
    for (const auto& [key, value] : arm.cell.value_or(GridCell()).values) {
        if (isSeedKey(key)) seeds += toText(value) + ' ';
    }
    return seeds;
}

void scoreGroups(const Recording& recording, GridResults& results) {
    const std::vector<RankingScore>& rankings = kindOf(recording).rankingScores;
    results.scoreWords = rankings.empty() ? "any score" : rankings.front().words;
    std::set<std::string> used;
    for (GridGroup& group : results.groups) {
        std::vector<double> values;
        for (const int cell : group.cells) {
            const ArmRecording& arm = recording.arms[cell];
            for (const RankingScore& ranking : rankings) {
                const std::optional<double> score = finalValue(arm, ranking.series);
                if (!score && ranking.fault && arm.status() == "finished") {
                    if (const std::string fault = ranking.fault(arm); !fault.empty())
                        ++group.faults[fault];
                }
                if (!score) continue;
                const double edge = finalValue(arm, ranking.otherEdge).value_or(*score);
                group.scores[seedsOf(arm)] = {*score, std::min(*score, edge),
                                              std::max(*score, edge)};
                values.push_back(*score);
                used.insert(ranking.series);
                break;
            }
        }
        group.validation = spreadOfValues(values);
    }
    results.chosenOn.assign(used.begin(), used.end());
}

std::string dataOfGroup(const Recording& recording, const GridGroup& group) {
    std::string identity;
    for (const auto& [key, value] : recording.arms[group.cells.front()].settings) {
        if (std::ranges::any_of(
                kindOf(recording).targetKeys,
                [&name = key](const char* start) { return name.starts_with(start); }) &&
            !isSeedKey(key))
            identity += toText(value) + '\n';
    }
    return identity;
}

// Finds the best of these groups, and returns its differences from the others.
std::vector<GroupDifference> rank(std::vector<GridGroup>& groups, const std::vector<int>& rivals,
                                  GridGroup::Standing GridGroup::* standing) {
    std::optional<int> best;
    bool isFinal = true;
    for (const int index : rivals) {
        const GridGroup& group = groups[index];
        isFinal &= group.unfinished() == 0;
        if (group.validation.count < std::ssize(group.cells)) continue;
        if (!best || group.validation.mean > groups[*best].validation.mean) best = index;
    }
    if (!best) return {};
    std::vector<GroupDifference> differences;
    bool isClear = groups[*best].cells.size() > 1;
    bool hasRival = false;
    for (const int index : rivals) {
        const GridGroup& other = groups[index];
        if (index == *best || (other.scores.empty() && other.unfinished() > 0)) continue;
        hasRival = true;
        if (other.scores.empty()) continue;
        differences.push_back({pairedDifference(groups[*best].scores, other.scores), *best, index});
        // One that has diverged cannot win, however its other seeds did.
        isClear &= differences.back().isClear() || other.diverged > 0;
    }
    groups[*best].*standing = {true, isFinal, isClear && hasRival};
    return differences;
}

void rankGroups(const Recording& recording, GridResults& results) {
    std::map<std::string, std::vector<int>> ofData;
    std::map<std::string, std::vector<int>> ofArm;
    for (int index = 0; const GridGroup& group : results.groups) {
        const std::string data = dataOfGroup(recording, group);
        ofData[data].push_back(index);
        ofArm[data + group.arm].push_back(index++);
    }
    for (const auto& [data, rivals] : ofData) {
        std::ranges::copy(rank(results.groups, rivals, &GridGroup::overall),
                          std::back_inserter(results.differences));
    }
    for (const auto& [arm, rivals] : ofArm) rank(results.groups, rivals, &GridGroup::inArm);
    for (const GroupDifference& difference : results.differences) {
        GridGroup& other = results.groups[difference.other];
        if (difference.seeds > 1 && !difference.isClear() && other.diverged == 0)
            other.isTied = results.groups[difference.best].isTied = true;
    }
}

bool lacksValidation(const Recording& recording) {
    if (kindOf(recording).model != Kind::Model::Trained) return false;
    return std::ranges::none_of(recording.arms, [](const ArmRecording& arm) {
        return arm.settings[kDataValidation] > 0 ||
               std::ranges::any_of(arm.series, [](const auto& entry) {
                   return entry.first.find(series::kValidationSuffix) != std::string::npos;
               });
    });
}

std::string reasonForNoWinner(const Recording& recording, const GridResults& results) {
    const std::vector<RankingScore>& scores = kindOf(recording).rankingScores;
    const auto leads = [](const GridGroup& group) { return group.overall.isBest; };
    if (std::ranges::any_of(results.groups, leads)) return {};
    if (scores.empty()) return "No winner: this kind of experiment has no score to choose on.";
    if (lacksValidation(recording))
        return "No winner: there is no validation data to choose on. Set data.validation, such as "
               "to 0.1.";
    if (!recording.hasEnded()) return "No winner yet: no setting has finished all its seeds.";
    if (std::ranges::any_of(results.groups,
                            [](const GridGroup& group) { return !group.faults.empty(); }))
        return "No winner: chains that raise an alarm get no score, and every setting has some.";
    return fmt::format("No winner: no setting finished all its seeds with a finite {}.",
                       scores.front().words);
}

// To the digits that its interval bears, and so that no lead is rounded to zero.
std::string inWords(const GroupDifference& difference) {
    int digits = 0;
    const auto show = [&](double size, int figures) {
        if (size > 0)
            digits = std::max(digits, figures - 1 - static_cast<int>(std::floor(std::log10(size))));
    };
    show(difference.high - difference.low, 2);
    show(difference.mean, 1);
    show(difference.low, 1);
    return fmt::format("{1:.{0}f} (95% interval {2:.{0}f} to {3:.{0}f}, paired over {4} seeds)",
                       std::min(digits, 8), difference.mean, difference.low, difference.high,
                       difference.seeds);
}

}  // namespace

std::string GridGroup::status() const {
    std::vector<std::string> parts;
    for (const auto& [count, word] :
         {std::pair(finished, "finished"), {diverged, "diverged"}, {unfinished(), "unfinished"}}) {
        if (count > 0) parts.push_back(fmt::format("{} {}", count, word));
    }
    for (const auto& [fault, count] : faults) parts.push_back(fmt::format("{} {}", count, fault));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string GridGroup::mark() const {
    if (overall.isClear) return overall.isFinal ? "winner" : "leads so far";
    if (!inArm.isClear) return {};
    return inArm.isFinal ? "best of its arm" : "leads its arm";
}

bool GridResults::hasOneSeed() const {
    return std::ranges::all_of(groups,
                               [](const GridGroup& group) { return group.cells.size() == 1; });
}

std::string GridResults::conclusion() const {
    if (groups.size() < 2) return "There is one setting, so nothing is compared.";
    if (hasOneSeed() && (whyNoWinner.empty() || keys.empty()))
        return "With one seed, no lead can be told from chance.";
    if (!whyNoWinner.empty()) return whyNoWinner;
    const auto isBest = [](const GridGroup& group) { return group.overall.isBest; };
    if (const auto sets = std::ranges::count_if(groups, isBest); sets > 1) {
        const auto clear = std::ranges::count_if(
            groups, [](const GridGroup& group) { return group.overall.isClear; });
        return fmt::format(
            "Each data set is ranked alone, on the {}. The lead is clear on {} of {}.", scoreWords,
            clear, sets);
    }
    const GridGroup& best = *std::ranges::find_if(groups, isBest);
    const GroupDifference* nearest = nullptr;
    for (const GroupDifference& each : differences) {
        if (each.seeds > 1 && groups[each.other].diverged == 0 &&
            (!nearest || each.low < nearest->low))
            nearest = &each;
    }
    if (!nearest || (nearest->isClear() && !best.overall.isClear)) {
        return best.overall.isClear
                   ? fmt::format("Only one setting has a score for all its seeds: {}.", label(best))
                   : "No winner yet: too few seeds have a score to compare.";
    }
    if (nearest->low == 0 && nearest->high == 0) {
        return fmt::format("{} and {} have the same {} on every seed.", label(best),
                           label(groups[nearest->other]), scoreWords);
    }
    return fmt::format("{}{}: {} is ahead of {} in {} by {}.",
                       best.overall.isClear ? "A clear lead" : "Too close to call",
                       best.overall.isFinal ? "" : " so far", label(best),
                       label(groups[nearest->other]), scoreWords, inWords(*nearest));
}

std::string GridResults::label(const GridGroup& group) const {
    std::string text = severalArms || keys.empty() ? group.arm : "";
    for (const std::string& key : keys) {
        if (!group.values.has(key)) continue;
        std::string name = experimentSchema().at(key).label;
        if (!text.empty())
            name[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(name[0])));
        text += (text.empty() ? "" : ", ") + name + ' ' + toText(group.values.at(key));
    }
    return text;
}

GridResults gridResults(const Recording& recording) {
    GridResults results;
    groupCells(recording, results);
    scoreGroups(recording, results);
    rankGroups(recording, results);
    results.whyNoWinner = reasonForNoWinner(recording, results);
    return results;
}

Experiment withMoreSeeds(const Run& run) {
    constexpr std::size_t kLeastSeeds = 5;
    Experiment experiment = run.asWritten();
    const auto swept = std::ranges::find(experiment.grid, kSeed.key, &GridAxis::key);
    std::vector<Value> seeds =
        swept != experiment.grid.end() ? swept->values : std::vector<Value>();
    const std::size_t wanted = std::max(kLeastSeeds, 2 * seeds.size());
    for (auto seed = static_cast<std::int64_t>(experiment.baseSettings()[kSeed]);
         seeds.size() < wanted; ++seed) {
        if (std::ranges::count(seeds, Value(seed)) == 0) seeds.emplace_back(seed);
    }
    experiment.vary(kSeed, std::move(seeds));
    if (lacksValidation(run.recording)) experiment.set(kDataValidation, kUsualValidationShare);
    return experiment;
}

Spread spreadOf(const Recording& recording, std::span<const int> cells, std::string_view metric) {
    std::vector<double> values;
    for (const int cell : cells) {
        if (const auto value = finalValue(recording.arms[cell], metric)) values.push_back(*value);
    }
    return spreadOfValues(values);
}

std::vector<std::string> gridMetrics(const Recording& recording) {
    std::set<std::string_view> recorded;
    for (const ArmRecording& arm : recording.arms) {
        for (const auto& [name, series] : arm.series) recorded.insert(name);
    }
    std::vector<std::string> metrics;
    for (const std::string& name : kindOf(recording).tellingSeries) {
        if (recorded.erase(name) > 0) metrics.emplace_back(name);
    }
    metrics.insert(metrics.end(), recorded.begin(), recorded.end());
    metrics.emplace_back(kStepsMetric);
    return metrics;
}

}  // namespace tempera
