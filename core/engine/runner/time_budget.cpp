#include "engine/runner/time_budget.h"

#include <ctime>

#include "engine/runner/pacer.h"
#include "kinds/rbm/sampling/fixed_model.h"

namespace tempera {

double computeClock(const ArmRecording& arm, const ThreadPool& pool) {
    timespec used{};
    if (arm.secondsAllowed() == 0 || pool.threads() > 1 ||
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0)
        return secondsNow();
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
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
    fitToModel(given, {});
    if (input.complete) input.complete(given);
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
    const Step planned = arm.settings.integer("steps");
    if (arm.timedEnd == 0 || !settings.has("train.schedule") ||
        settings.text("train.schedule") == "constant" ||
        settings.integer("train.schedule_steps") != planned) {
        return std::nullopt;
    }
    settings.set("train.schedule_steps", arm.timedEnd);
    // The default half life is a share of the schedule.
    if (settings.integer("train.half_life") == planned / 10)
        settings.set("train.half_life", std::max<Step>(1, arm.timedEnd / 10));
    return settings;
}

}  // namespace tempera
