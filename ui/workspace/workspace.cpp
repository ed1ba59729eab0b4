#include "workspace/workspace.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

#include "engine/kind.h"
#include "panels/common/arm_looks.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "settings/seed.h"

namespace tempera {
namespace {

// Arms that nobody has named take the names of their methods, once these differ.
void nameArmsByMethod(Experiment& draft, const Setting& method) {
    static const QRegularExpression kCopyNumber(R"( \(\d+\)$)");
    std::vector<std::string> labels;
    for (const Arm& arm : draft.arms) {
        const Settings settings = draft.settingsOf(arm);
        labels.push_back(method.choice(toText(settings.at(method.key)))->label);
    }
    if (std::ranges::count(labels, labels.front()) == std::ssize(labels)) return;
    for (std::size_t arm = 0; arm < labels.size(); ++arm) {
        const std::string& name = draft.arms[arm].name;
        const std::string stem = qText(name).remove(kCopyNumber).toStdString();
        const bool isUnnamed = stem != name || stem == "main" ||
                               std::ranges::count(method.choices, stem, &Choice::label) > 0;
        if (isUnnamed && stem != labels[arm]) draft.rename(arm, draft.unusedName(labels[arm]));
    }
}

}  // namespace

std::vector<std::size_t> Workspace::chosenArms() const {
    if (chosenArm) return {*chosenArm};
    std::vector<std::size_t> all(experiment.arms.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Settings Workspace::chosenSettings() const {
    return experiment.settingsOf(experiment.arms[chosenArm.value_or(0)]);
}

void Workspace::set(const Setting& setting, const std::optional<Value>& value) {
    std::vector<std::size_t> arms = chosenArms();
    std::erase_if(arms, [&](std::size_t arm) {
        const Settings settings = experiment.settingsOf(experiment.arms[arm]);
        return !setting.appliesTo(settings) || valueIn(settings, setting.key) == value;
    });
    if (arms.empty() && experiment.grid.empty()) return;
    if (!isDraft && value && setting.takes != Takes::Restart && experiment.grid.empty()) {
        for (const std::size_t arm : arms) experiment.setForArm(arm, setting.key, *value);
        return;
    }
    const std::optional<Step> usualSteps = kindOf(experiment.baseSettings()).usualSteps;
    setOrErase(experiment, chosenArm, setting, value);
    if (setting.key.ends_with(".method")) nameArmsByMethod(experiment, setting);
    // One kind's step can be thousands of times as much work as another's.
    if (const auto steps = kindOf(experiment.baseSettings()).usualSteps; steps != usualSteps)
        experiment.set(kSteps, steps ? *steps : *kSteps.fallback);
}

void Workspace::addArm() {
    if (const Arm& first = experiment.arms[0]; experiment.arms.size() == 1)
        experiment.rename(0, shownName(first.name, experiment.settingsOf(first)));
    Arm copy = experiment.arms[chosenArm.value_or(0)];
    copy.name = experiment.unusedName(copy.name);
    experiment.addArm(std::move(copy));
    chosenArm = experiment.arms.size() - 1;
}

void Workspace::removeArm() {
    experiment.arms.erase(experiment.arms.begin() + static_cast<int>(*chosenArm));
    chosenArm.reset();
}

void setOrErase(Experiment& experiment, std::optional<std::size_t> arm, const Setting& setting,
                const std::optional<Value>& value) {
    // One value takes the place of the swept ones.
    experiment.vary(setting.key, {});
    if (arm && !setting.shared && experiment.arms.size() > 1) {
        experiment.arms[*arm].overrides.erase(setting.key);
        if (value) experiment.setForArm(*arm, setting.key, *value);
        return;
    }
    experiment.base.erase(setting.key);
    if (value) experiment.set(setting.key, *value);
    for (Arm& each : experiment.arms) {
        each.overrides.erase(setting.key);
        if (value) each.overrides.erase(setting.replaces);
    }
}

Experiment withSeedsShifted(Experiment experiment, std::int64_t shift) {
    const auto shifted = [shift](auto seed) {
        return (static_cast<std::int64_t>(seed) + shift) % 100'000;
    };
    experiment.set(kSeed, shifted(experiment.baseSettings()[kSeed]));
    for (Arm& arm : experiment.arms) {
        if (arm.overrides.has(kSeed)) arm.overrides.set(kSeed, shifted(arm.overrides[kSeed]));
    }
    for (GridAxis& axis : experiment.grid) {
        if (axis.key != kSeed.key) continue;
        const std::int64_t lowest = std::get<std::int64_t>(std::ranges::min(axis.values));
        for (Value& seed : axis.values)
            seed = std::get<std::int64_t>(seed) - lowest + shifted(lowest);
    }
    return experiment;
}

}  // namespace tempera
