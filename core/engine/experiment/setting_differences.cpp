#include "engine/experiment/setting_differences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <span>

#include "engine/grid/grid.h"
#include "engine/kind.h"
#include "record/run_keys.h"

namespace tempera {
namespace {

// What an arm starts with, and then what each of its changes leads to.
std::vector<Settings> everySettingOf(const Experiment& experiment) {
    std::vector<Settings> all;
    const Experiment cells = expanded(experiment);
    for (const Arm& arm : cells.arms) {
        all.push_back(experiment.settingsOf(arm));
        for (const Change& change : arm.changes) {
            Settings changed = experimentSchema().overlaid(all.back(), change.settings);
            // One that was made after the end has had no effect.
            if (change.step < changed.find(kSteps).value_or(kLatest))
                all.push_back(std::move(changed));
        }
    }
    return all;
}

std::string distinctValues(const Setting& setting, const std::vector<Settings>& arms) {
    std::vector<std::string> values;
    for (const Settings& arm : arms) {
        if (!setting.appliesTo(arm)) continue;
        const std::string value =
            arm.has(setting.key) ? valueInWords(setting, arm.at(setting.key)) : "automatic";
        if (std::ranges::count(values, value) == 0) values.push_back(value);
    }
    return values.empty() ? "not used" : fmt::format("{}", fmt::join(values, " / "));
}

}  // namespace

std::string valueInWords(const Setting& setting, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "on" : "off";
    if (toText(value) == "[]") return "none";
    if (setting.editor == Editor::Transitions) {
        const auto& entries = std::get<std::vector<double>>(value);
        const auto side = static_cast<std::size_t>(std::lround(std::sqrt(entries.size())));
        std::vector<std::string> rows(side);
        for (std::size_t row = 0; row < side; ++row)
            rows[row] = fmt::format("({:.4g})",
                                    fmt::join(std::span(entries).subspan(row * side, side), ", "));
        return fmt::format("{}", fmt::join(rows, " "));
    }
    const Choice* choice = setting.choice(toText(value));
    return choice ? choice->label : toText(value);
}

std::vector<SettingDifference> differencesAmong(const std::vector<Experiment>& experiments) {
    std::vector<std::vector<Settings>> columns(experiments.size());
    std::ranges::transform(experiments, columns.begin(), everySettingOf);
    std::vector<SettingDifference> differences;
    for (const Setting& setting : experimentSchema().all()) {
        SettingDifference row{&setting, {}};
        for (const auto& arms : columns) row.values.push_back(distinctValues(setting, arms));
        if (!isPresentation(setting.key) &&
            std::ranges::count(row.values, row.values.front()) < std::ssize(row.values))
            differences.push_back(std::move(row));
    }
    return differences;
}

std::vector<Experiment> eachArmOf(const Experiment& experiment) {
    std::vector<Experiment> alone;
    alone.reserve(experiment.arms.size());
    for (const Arm& arm : experiment.arms)
        alone.push_back({experiment.base, {arm}, experiment.grid});
    return alone;
}

std::string changesInWords(const Experiment& before, const Experiment& after) {
    std::vector<std::string> parts;
    for (const auto& [setting, values] : differencesAmong({before, after})) {
        // What only comes into use follows from another change.
        if (std::ranges::count(values, "not used") == 0)
            parts.push_back(fmt::format("{} {} → {}", setting->label, values[0], values[1]));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace tempera
