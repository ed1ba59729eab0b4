

#include "engine/runner/arm_driver.h"

#include <utility>

#include "engine/run_data.h"
#include "engine/runner/pacer.h"
#include "engine/runner/time_budget.h"

namespace tempera {
namespace {

Step estimateSpacingOf(const Settings& settings) {
    const Key<Step>* key = kindOf(settings).estimateEvery;
    return key ? settings[*key] : kMostSteps;
}

}  // namespace

ArmDriver::ArmDriver(std::size_t index, SharedRun& shared, Measurers& measurers, ThreadPool& pool,
                     const std::stop_token& stop)
    : index_(index), shared_(&shared), measurers_(&measurers) {
    const auto run = shared.snapshot();
    const ArmRecording& arm = run->recording.arms[index];
    diagnosisSpacing_ = arm.settings[kDiagnoseEvery];
    estimateSpacing_ = estimateSpacingOf(arm.settings);
    if (arm.checkpoints.empty()) {
        start(*run, pool, stop);
        return;
    }
    checkArms(run->recording);
    const Input input = inputOf(arm, stop);
    simulation_ =
        input.simulate(arm.settingsAfter(arm.step - 1), arm.checkpoints.back().value.get());
    if (simulation_->step() != arm.step)
        refuse("the saved state is damaged: it is of another step");
    std::vector<std::string> names = arm.data.variables;
    if (names.empty()) names = input.summary.variables;  // A file need not list any.
    if (names.size() != input.summary.variables.size())
        refuse("the saved state is damaged: it traces other variables");
    shared.edit([&](Run& live) {
        live.build = thisBuild();
        live.recording.arms[index].data.variables = names;
    });
    seconds_ = arm.clockAt(arm.step).seconds;
    reported_ = measured_ = diagnosed_ = estimated_ = checkpointed_ = arm.step;
}

void ArmDriver::start(const Run& run, ThreadPool& pool, const std::stop_token& stop) {
    const ArmRecording& arm = run.recording.arms[index_];
    const Input input = index_ < run.inputs.size() ? run.inputs[index_] : inputOf(arm, stop);
    Settings settings = arm.settings;
    if (arm.secondsAllowed() > 0) {
        settings = plannedForTime(run, index_, input, pool);
        diagnosisSpacing_ = settings[kDiagnoseEvery];
        estimateSpacing_ = estimateSpacingOf(settings);
        shared_->edit([&](Run& live) { live.recording.arms[index_].settings = settings; });
    }
    simulation_ = input.simulate(settings, nullptr);
    report(true);
    measure(true);
    diagnose(true);
    estimate(true, false);
    checkpoint(true);
}

Step ArmDriver::nextStop(const ArmRecording& arm) {
    Step stop = arm.lastStep();
    for (const Step every : {arm.settings[kRecordEvery], arm.settings[kCheckpointEvery]}) {
        stop = std::min(stop, (arm.step / every + 1) * every);
    }
    for (const Change& change : arm.changes) {
        if (change.step > arm.step) stop = std::min(stop, change.step);
    }
    return stop;
}

void ArmDriver::advanceTo(Step goal, const ArmRecording& arm, ThreadPool& pool) {
    // Changes wait for the update that they first affect. However many were made during a pause,
    // they are then applied as one, as a replay applies them.
    if (std::ranges::count(arm.changes, arm.step, &Change::step) > 0) {
        simulation_->reconfigure(arm.settingsAfter(arm.step));
    }
    if (const std::optional<Settings> stretched = scheduledByClock(arm))
        simulation_->reconfigure(*stretched);
    const double started = computeClock(arm, pool);
    const bool finite = simulation_->advanceTo(goal, pool);
    seconds_ += computeClock(arm, pool) - started;

    const Step step = simulation_->step();
    const Step timedEnd = arm.secondsAllowed() > 0 ? expectedEnd(arm, step, seconds_) : 0;
    if (finite && step % arm.settings[kRecordEvery] == 0) {
        report(true);
        measure(true);
    }
    if (finite && step % diagnosisSpacing_ == 0) diagnose(true);
    if (finite && step % arm.settings[kCheckpointEvery] == 0) checkpoint(true);
    const bool isLast = step == (timedEnd > 0 ? timedEnd : arm.lastStep());
    const bool isDue = step % estimateSpacing_ == 0;
    if (finite && (isDue || isLast)) estimate(isDue, isLast);
    if (!finite || isLast) {
        recordPresent();
        diagnosePresent();
    }
    shared_->edit([&](Run& run) {
        run.recording.arms[index_].step = step;
        run.recording.arms[index_].diverged = !finite;
        run.recording.arms[index_].timedEnd = timedEnd;
    });
}

void ArmDriver::showPresent() {
    if (reported_ != simulation_->step()) report(false);
}

void ArmDriver::measurePresent() {
    if (measured_ != simulation_->step()) measure(false);
}

void ArmDriver::diagnosePresent() {
    if (diagnosed_ != simulation_->step()) diagnose(false);
}

void ArmDriver::recordPresent() {
    showPresent();
    measurePresent();
    if (checkpointed_ != simulation_->step()) checkpoint(false);
}

void ArmDriver::checkpoint(bool lasting) {
    checkpointed_ = simulation_->step();
    shared_->add(index_,
                 {.step = checkpointed_, .lasting = lasting, .state = stateOf(*simulation_)});
}

void ArmDriver::report(bool lasting) {
    Report now = simulation_->report(lasting);
    if (now.clock) now.clock->seconds = seconds_;
    reported_ = now.step;
    shared_->add(index_, std::move(now));
}

void ArmDriver::measure(bool lasting) {
    measured_ = simulation_->step();
    measurers_->scores.submit({index_, measured_, lasting, 1, simulation_->measurement()});
}

void ArmDriver::diagnose(bool lasting) {
    diagnosed_ = simulation_->step();
    measurers_->diagnoses.submit(
        {index_, diagnosed_, lasting, diagnosisSpacing_, simulation_->diagnosis()});
}

void ArmDriver::estimate(bool lasting, bool isLast) {
    if (std::exchange(estimated_, simulation_->step()) == simulation_->step()) return;
    measurers_->estimates.submit(
        {index_, estimated_, lasting, estimateSpacing_, simulation_->estimate(isLast)});
}

}  // namespace tempera
