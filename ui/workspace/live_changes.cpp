#include "workspace/live_changes.h"

#include <algorithm>

#include "record/run_keys.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

// A live setting cannot go back to being automatic, but it can to the value that this gave it.
Settings withAutomaticValues(Settings settings, const Run& run, std::size_t arm) {
    const Settings given = run.experiment.settingsOf(run.experiment.arms[arm]);
    for (const auto& [key, value] : run.recording.arms[arm].settings) {
        if (given.has(key) || settings.has(key)) continue;
        const Setting& setting = experimentSchema().at(key);
        if (setting.takes == Takes::Restart ||
            valueIn(settings, setting.replaces) != valueIn(given, setting.replaces))
            continue;
        settings.erase(setting.replaces);
        settings.set(key, value);
    }
    return settings;
}

std::optional<Settings> liveChange(Settings from, const Settings& to) {
    Settings change;
    for (const auto& [key, value] : to) {
        if (valueIn(from, key) == value) continue;
        const Setting& setting = experimentSchema().at(key);
        if (setting.takes == Takes::Restart) return std::nullopt;
        from.erase(setting.replaces);
        from.set(key, value);
        // An arm that a setting does not apply to is spared the mark on its curves.
        if (setting.appliesTo(to)) change.set(key, value);
    }
    return from == to ? std::optional(change) : std::nullopt;
}

// The place in `other` of this arm, which may have been renamed.
std::optional<std::size_t> counterpart(const Experiment& own, std::size_t arm,
                                       const Experiment& other) {
    const auto named = std::ranges::find(other.arms, own.arms[arm].name, &Arm::name);
    if (named != other.arms.end()) return named - other.arms.begin();
    return own.arms.size() == other.arms.size() ? std::optional(arm) : std::nullopt;
}

}  // namespace

std::optional<LiveChanges> liveChanges(const Experiment& from, const Experiment& to,
                                       const Run& run) {
    if (from == to) return LiveChanges();
    if (run.grid || !to.grid.empty() ||
        !std::ranges::equal(from.arms, to.arms, {}, &Arm::name, &Arm::name))
        return std::nullopt;
    LiveChanges changes;
    for (std::size_t arm = 0; arm < to.arms.size(); ++arm) {
        const std::optional<Settings> change =
            liveChange(withAutomaticValues(from.settingsOf(from.arms[arm]), run, arm),
                       withAutomaticValues(to.settingsOf(to.arms[arm]), run, arm));
        if (!change) return std::nullopt;
        if (!change->empty()) changes[arm] = *change;
    }
    return changes;
}

std::optional<Experiment> relabelled(Experiment running, const Experiment& before,
                                     const Experiment& after) {
    if (before == after || before.arms.size() != after.arms.size()) return std::nullopt;
    Experiment labelsOnly = before;
    for (Experiment* each : {&labelsOnly, &running}) copyPresentation(after.base, each->base);
    for (std::size_t arm = 0; arm < after.arms.size(); ++arm) {
        const Arm& wanted = after.arms[arm];
        labelsOnly.arms[arm].name = wanted.name;
        copyPresentation(wanted.overrides, labelsOnly.arms[arm].overrides);
        const auto own = std::ranges::find(running.arms, before.arms[arm].name, &Arm::name);
        if (own == running.arms.end()) continue;
        if (running.unusedName(wanted.name) == wanted.name) own->name = wanted.name;
        copyPresentation(wanted.overrides, own->overrides);
    }
    return labelsOnly == after ? std::optional(running) : std::nullopt;
}

Experiment merged(const Experiment& base, Experiment ours, const Experiment& theirs) {
    for (std::size_t arm = 0; arm < base.arms.size(); ++arm) {
        const auto ourArm = counterpart(base, arm, ours);
        const auto theirArm = counterpart(base, arm, theirs);
        if (!ourArm || !theirArm) continue;
        const Settings original = base.settingsOf(base.arms[arm]);
        const Settings own = ours.settingsOf(ours.arms[*ourArm]);
        for (const auto& [key, value] : theirs.settingsOf(theirs.arms[*theirArm])) {
            if (valueIn(original, key) != value && valueIn(original, key) == valueIn(own, key))
                experimentSchema().assign(ours.arms[*ourArm].overrides, key, value);
        }
    }
    return ours;
}

}  // namespace tempera
