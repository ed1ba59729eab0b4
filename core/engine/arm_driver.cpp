#include "engine/arm_driver.h"

#include "data/sources.h"
#include "engine/pacer.h"
#include "simulations/rbm_training.h"

namespace tempera {

ArmDriver::ArmDriver(std::size_t index, Recorder& recorder, Measurer& measurer,
                     const std::stop_token& stop)
    : index_(index), recorder_(&recorder), measurer_(&measurer) {
    const auto run = recorder.snapshot();
    const Settings& settings = run->recording.arms[index].settings;
    simulation_ = makeRbmTraining(settings, loadData(settings, stop));
    report(true);
    measure(true);
}

Step ArmDriver::nextStop(const ArmRecording& arm) {
    const Step every = arm.settings.integer("record.every");
    Step stop = std::min(arm.lastStep(), (arm.step / every + 1) * every);
    for (const Change& change : arm.changes) {
        if (change.step > arm.step) stop = std::min(stop, change.step);
    }
    return stop;
}

void ArmDriver::advanceTo(Step goal, const ArmRecording& arm, Workers& workers) {
    // Changes wait for the update that they first affect. However many were made during a pause,
    // they are then applied as one, as a replay applies them.
    if (std::ranges::count(arm.changes, arm.step, &Change::step) > 0) {
        simulation_->reconfigure(arm.settingsAfter(arm.step));
    }
    const double started = secondsNow();
    const bool finite = simulation_->advanceTo(goal, workers);
    seconds_ += secondsNow() - started;

    const Step step = simulation_->step();
    if (finite && step % arm.settings.integer("record.every") == 0) {
        report(true);
        measure(true);
    } else if (!finite || step == arm.lastStep()) {
        showPresent();
        measurePresent();
    }
    recorder_->edit([&](Run& run) {
        run.recording.arms[index_].step = step;
        run.recording.arms[index_].diverged = !finite;
    });
}

void ArmDriver::showPresent() {
    if (reported_ != simulation_->step()) report(false);
}

void ArmDriver::measurePresent() {
    if (measured_ != simulation_->step()) measure(false);
}

void ArmDriver::report(bool lasting) {
    Report now = simulation_->report(lasting);
    if (now.clock) now.clock->seconds = seconds_;
    reported_ = now.step;
    recorder_->add(index_, std::move(now));
}

void ArmDriver::measure(bool lasting) {
    measured_ = simulation_->step();
    measurer_->submit({index_, measured_, lasting, simulation_->measurement()});
}

}  // namespace tempera
