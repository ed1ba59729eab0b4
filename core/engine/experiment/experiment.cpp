

#include "engine/experiment/experiment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>
#include <utility>

#include "engine/kind.h"
#include "record/run_keys.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

void checkName(const Experiment& experiment, const std::string& name) {
    constexpr std::size_t kLongest = 100;
    const auto isControl = [](unsigned char letter) { return letter < ' '; };
    if (name.empty() || name.size() > kLongest || std::ranges::any_of(name, isControl)) {
        refuse("an arm's name must be one line of 1 to {} characters", kLongest);
    }
    if (experiment.unusedName(name) != name) {
        refuse("two arms are named \"{}\"; give each its own name", name);
    }
}

void checkCellCount(std::size_t arms, const std::vector<GridAxis>& grid) {
    auto cells = static_cast<double>(arms);
    std::string factors = counted(static_cast<std::int64_t>(arms), "arm");
    for (const GridAxis& axis : grid) {
        cells *= static_cast<double>(axis.values.size());
        factors += fmt::format(" x {} of {}", withCommas(std::ssize(axis.values)), axis.key);
    }
    if (cells <= Experiment::kMostCells) return;
    refuse("a sweep can have at most {} cells, and {} make {}; use fewer values, or several sweeps",
           withCommas(Experiment::kMostCells), factors, withCommas(std::llround(cells)));
}

}  // namespace

Settings Experiment::baseSettings() const {
    return experimentSchema().overlaid(experimentSchema().defaults(), base);
}

Settings Experiment::settingsOf(const Arm& arm) const {
    return experimentSchema().overlaid(baseSettings(), arm.overrides);
}

std::size_t Experiment::indexOf(std::string_view armName) const {
    std::vector<std::string> names;
    for (const Arm& arm : arms) {
        if (arm.name == armName) return names.size();
        names.push_back(arm.name);
    }
    const std::string hint = suggestion(armName, names);
    refuse("there is no arm \"{}\".{}", armName,
           hint.empty() ? fmt::format(" The arms are {:.300}.",
                                      fmt::format("\"{}\"", fmt::join(names, "\", \"")))
                        : hint);
}

void Experiment::set(std::string_view key, const Value& value) {
    experimentSchema().assign(base, key, value);
}

void Experiment::setForArm(std::size_t arm, std::string_view key, const Value& value) {
    if (experimentSchema().at(key).shared) {
        refuseSetting(key, "{} is one setting for all arms; set it outside the arm", key);
    }
    experimentSchema().assign(arms.at(arm).overrides, key, value);
}

void Experiment::vary(std::string_view key, std::vector<Value> values) {
    const Setting& setting = experimentSchema().at(key);
    if (setting.shared && !values.empty())
        refuseSetting(key, "{} is one setting for all arms, so it cannot be swept", key);
    std::set<Value> seen;
    for (Value& value : values) {
        value = setting.checked(value);
        if (!seen.insert(value).second)
            refuseSetting(key, "the sweep of {} has {:.200} twice", key, toText(value));
    }
    if (!values.empty() && std::ranges::count(grid, setting.replaces, &GridAxis::key) > 0)
        refuseSetting(key, "{} and {} say the same thing; sweep one", key, setting.replaces);

    std::vector<GridAxis> axes = grid;
    auto place = std::ranges::find(axes, key, &GridAxis::key);
    if (place == axes.end()) place = axes.insert(place, {setting.key, {}});
    place->values = std::move(values);
    if (place->values.empty()) axes.erase(place);
    checkCellCount(arms.size(), axes);
    grid = std::move(axes);
}

void Experiment::addArm(Arm arm) {
    if (arms.size() == kMostArms) refuse("an experiment can have at most {} arms", kMostArms);
    checkName(*this, arm.name);
    checkCellCount(arms.size() + 1, grid);
    arms.push_back(std::move(arm));
}

void Experiment::addBranch(std::size_t parent, const std::string& name, const Change& change) {
    Arm branch = arms.at(parent);
    branch.name = name;
    // It is as long as its parent, however that was extended.
    for (Change& inherited : branch.changes) {
        if (inherited.step < change.step) continue;
        const Settings later = std::exchange(inherited.settings, {});
        if (later.has(kSteps)) inherited.settings.set(kSteps, later.at(kSteps));
    }
    addChange(branch.changes, change);
    std::erase_if(branch.changes, [](const Change& each) { return each.settings.empty(); });
    addArm(std::move(branch));
}

void Experiment::rename(std::size_t arm, const std::string& name) {
    if (arms.at(arm).name == name) return;
    checkName(*this, name);
    arms[arm].name = name;
}

std::string Experiment::unusedName(const std::string& wanted) const {
    std::string name = wanted;
    for (int copy = 2; std::ranges::count(arms, name, &Arm::name) > 0; ++copy) {
        name = fmt::format("{} ({})", wanted, copy);
    }
    return name;
}

void addChange(std::vector<Change>& changes, const Change& change) {
    const Settings checked = experimentSchema().overlaid({}, change.settings);
    for (const auto& [key, value] : checked) {
        if (experimentSchema().at(key).takes == Takes::Restart) {
            refuseSetting(key, "{} cannot change during a run; start a new run with it", key);
        }
    }
    auto place = std::ranges::lower_bound(changes, change.step, {}, &Change::step);
    if (place == changes.end() || place->step != change.step) {
        place = changes.insert(place, {change.step, {}});
    }
    place->settings.merge(checked);
}

Experiment comparingMethods(const Experiment& experiment, std::size_t arm) {
    const Settings settings = experiment.settingsOf(experiment.arms.at(arm));
    Experiment compared{
        experimentSchema().overlaid(experiment.base, experiment.arms[arm].overrides),
        {},
        experiment.grid};
    kindOf(settings).compare(compared, settings);
    return compared;
}

}  // namespace tempera
