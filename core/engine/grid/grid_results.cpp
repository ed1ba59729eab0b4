

#include "engine/grid/grid_results.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <set>

#include "data/sources.h"
#include "engine/grid/grid.h"
#include "engine/kind.h"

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

void scoreOnValidation(const Recording& recording, GridResults& results) {
    std::set<std::string> used;
    for (GridGroup& group : results.groups) {
        std::vector<double> scores;
        for (const int cell : group.cells) {
            for (const std::string& series : kindOf(recording).validationScores) {
                const std::optional<double> score = finalValue(recording.arms[cell], series);
                if (!score) continue;
                scores.push_back(*score);
                used.insert(series);
                break;
            }
        }
        group.validation = spreadOfValues(scores);
    }
    results.chosenOn.assign(used.begin(), used.end());
}

std::string dataOfGroup(const Recording& recording, const GridGroup& group) {
    std::string identity;
    for (const auto& [key, value] : recording.arms[group.cells.front()].settings) {
        if (key.starts_with("data.") && !isSeedKey(key)) identity += toText(value) + '\n';
    }
    return identity;
}

void crown(const std::vector<GridGroup*>& rivals, GridGroup::Rank GridGroup::* rank) {
    GridGroup* best = nullptr;
    bool decided = true;
    for (GridGroup* group : rivals) {
        decided &= group->unfinished() == 0;
        if (group->validation.count < std::ssize(group->cells)) continue;
        if (!best || group->validation.mean > best->validation.mean) best = group;
    }
    if (best) best->*rank = decided ? GridGroup::Wins : GridGroup::Leads;
}

void chooseWinners(const Recording& recording, GridResults& results) {
    std::map<std::string, std::vector<GridGroup*>> ofData;
    std::map<std::string, std::vector<GridGroup*>> ofArm;
    for (GridGroup& group : results.groups) {
        const std::string data = dataOfGroup(recording, group);
        ofData[data].push_back(&group);
        ofArm[data + group.arm].push_back(&group);
    }
    for (const auto& [data, rivals] : ofData) crown(rivals, &GridGroup::overall);
    for (const auto& [arm, rivals] : ofArm) {
        crown(rivals, &GridGroup::inArm);
        for (GridGroup* group : rivals) group->hasRivalsInArm = rivals.size() > 1;
    }
}

std::string reasonForNoWinner(const Recording& recording, const GridResults& results) {
    const std::vector<std::string>& scores = kindOf(recording).validationScores;
    const auto leads = [](const GridGroup& group) { return group.overall != GridGroup::Behind; };
    if (std::ranges::any_of(results.groups, leads)) return {};
    const auto holdsOut = [](const ArmRecording& arm) { return arm.settings[kDataValidation] > 0; };
    const auto hasSeries = [](std::string_view ending) {
        return [ending](const ArmRecording& arm) {
            return std::ranges::any_of(arm.series, [&](const auto& entry) {
                return entry.first.find(ending) != std::string::npos;
            });
        };
    };
    if (scores.empty())
        return "No winner: this kind of experiment has no validation score to choose on.";
    const bool scored = std::ranges::any_of(recording.arms, hasSeries(scores.front()));
    if (!scored && std::ranges::none_of(recording.arms, holdsOut) &&
        std::ranges::none_of(recording.arms, hasSeries(series::kValidationSuffix)))
        return "No winner: there is no validation data to choose on. Set data.validation, such as "
               "to 0.1.";
    if (!recording.hasEnded()) return "No winner yet: no setting has finished all its seeds.";
    if (scored)
        return "No winner: no setting finished all its seeds with a finite validation score.";
    return "No winner: the log-likelihood of the validation set was not measured.";
}

}  // namespace

std::string GridGroup::status() const {
    std::vector<std::string> parts;
    for (const auto& [count, word] :
         {std::pair(finished, "finished"), {diverged, "diverged"}, {unfinished(), "unfinished"}}) {
        if (count > 0) parts.push_back(fmt::format("{} {}", count, word));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string GridGroup::verdict() const {
    if (overall != Behind) return overall == Wins ? "winner" : "leads so far";
    if (inArm == Behind || !hasRivalsInArm) return {};
    return inArm == Wins ? "best of its arm" : "leads its arm";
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
    scoreOnValidation(recording, results);
    chooseWinners(recording, results);
    results.whyNoWinner = reasonForNoWinner(recording, results);
    return results;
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
