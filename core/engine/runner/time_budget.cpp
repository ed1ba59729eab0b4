

#include "engine/runner/time_budget.h"

#include "engine/loader.h"
#include "engine/runner/pacer.h"
#include "record/run_keys.h"
#include "system/clock.h"

namespace tempera {

double computeClock(const ArmRecording& arm, const ThreadPool& pool) {
    return arm.secondsAllowed() == 0 || pool.threads() > 1 ? secondsNow() : threadSeconds();
}

Settings plannedForTime(const Run& run, std::size_t arm, const Input& input, ThreadPool& pool) {
    const ArmRecording& recorded = run.recording.arms[arm];
    const double trialSeconds = std::clamp(recorded.secondsAllowed() / 40, 0.002, 2.0);
    const std::unique_ptr<Simulation> trial = input.simulate(recorded.settings, nullptr);
    const double started = computeClock(recorded, pool);
    while (trial->advanceTo(trial->step() + trial->step() / 4 + 1, pool) &&
           computeClock(recorded, pool) - started < trialSeconds) {
    }
    const Step steps = expectedEnd(recorded, std::max<Step>(1, trial->step()),
                                   computeClock(recorded, pool) - started);

    Settings given = run.experiment.settingsOf(run.experiment.arms[arm]);
    if (const auto complete = kindOf(given).completeArm) complete(given, Loader());
    const Settings before = resolved(given, recorded.data);
    experimentSchema().assign(given, "steps", steps);
    Settings planned = recorded.settings;
    for (const auto& [key, value] : resolved(given, recorded.data)) {
        if (!before.has(key) || before.at(key) != value) planned.set(key, value);
    }
    return planned;
}

Step expectedEnd(const ArmRecording& arm, Step step, double seconds) {
    if (seconds >= arm.secondsAllowed()) return step;
    const double fitting =
        static_cast<double>(step) * arm.secondsAllowed() / std::max(seconds, 1e-9);
    return std::max(step + 1, static_cast<Step>(std::min<double>(fitting, kMostSteps)));
}

std::optional<Settings> scheduledByClock(const ArmRecording& arm) {
    Settings settings = arm.settingsAfter(arm.step);
    const auto stretch = kindOf(settings).stretchSchedules;
    if (arm.timedEnd == 0 || !stretch || !stretch(settings, arm.settings[kSteps], arm.timedEnd))
        return std::nullopt;
    return settings;
}

}  // namespace tempera
