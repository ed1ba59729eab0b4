#include "window/session.h"

#include <utility>

namespace tempera {

Session::Session(int threads) : threads_(threads) {
    constexpr int kFrameMilliseconds = 26;
    timer_.setInterval(kFrameMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Session::poll);
}

Session::~Session() {
    stopLoading_.request_stop();
    if (runner_) runner_->cancel();
}

void Session::open(Prepare prepare) {
    load(std::move(prepare), true);
}

void Session::restart(Experiment experiment) {
    load([experiment = std::move(experiment)](
             const std::stop_token& stop) { return prepareRun(experiment, stop); },
         false);
}

void Session::load(Prepare prepare, bool another) {
    std::exchange(stopLoading_, {}).request_stop();
    const std::stop_token stop = stopLoading_.get_token();
    loading_ = true;
    emit updated();
    background_.run(
        [this, prepare = std::move(prepare), stop, another]() -> Background::Sequel {
            return [this, run = prepare(stop), stop, another] {
                if (!stop.stop_requested()) install(run, another);
            };
        },
        [this, stop](const Failure& failure) {
            if (stop.stop_requested()) return;
            loading_ = false;
            emit updated();
            emit failed(failure.message, failure.key);
        });
}

void Session::install(Run run, bool another) {
    const bool play = another || !hasRun() || isPlaying() || this->run().recording.hasEnded();
    if (another) pace_ = run.experiment.baseSettings().real("pace");
    if (another || arm_ >= std::ssize(run.recording.arms)) arm_ = 0;
    if (runner_) {
        // Its threads are joined, and its memory freed, off this thread.
        runner_->cancel();
        background_.run([old = std::make_shared<std::shared_ptr<Runner>>(std::move(runner_))] {
            old->reset();
            return nullptr;
        });
    }
    runner_ = std::make_shared<Runner>(std::move(run), RunnerOptions{threads_, true});
    runner_->setPace(pace_);
    if (play) runner_->play();
    now_ = runner_->snapshot();
    now_.playing = play;
    cursor_ = kLatest;
    loading_ = false;
    emit replaced(another);
    emit updated();
    wake();
}

void Session::setPlaying(bool playing) {
    if (!runner_) return;
    if (playing) {
        runner_->play();
    } else {
        runner_->pause();
    }
    if (playing) moveCursor(kLatest);
    wake();
}

void Session::singleStep() {
    if (!runner_) return;
    runner_->singleStep();
    moveCursor(kLatest);
    wake();
}

void Session::setPace(double stepsPerSecond) {
    pace_ = stepsPerSecond;
    if (runner_) runner_->setPace(pace_);
    wake();
    emit updated();
}

void Session::change(const std::vector<std::size_t>& arms, const Settings& settings) {
    const auto apply = [arms, settings](Run& run) {
        for (const std::size_t arm : arms) run.change(arm, settings);
    };
    Run rehearsal = run();
    apply(rehearsal);
    runner_->edit(apply);
    wake();
}

void Session::moveCursor(Step step) {
    if (!hasRun()) return;
    const Step cursor = step >= run().recording.step() ? kLatest : std::max<Step>(0, step);
    if (std::exchange(cursor_, cursor) != cursor) emit updated();
}

void Session::chooseArm(int arm) {
    if (!hasRun() || arm < 0 || arm >= scene().armCount()) return;
    if (std::exchange(arm_, arm) != arm) emit updated();
}

void Session::wake() {
    if (runner_ && !timer_.isActive()) timer_.start();
}

void Session::poll() {
    const Runner::Snapshot before = std::exchange(now_, runner_->snapshot());
    if (now_.resting) timer_.stop();
    if (now_.run != before.run || now_.playing != before.playing || now_.resting) emit updated();
    if (now_.failure) {
        const Failure failure = Failure::from(now_.failure);
        emit failed(failure.message, failure.key);
    }
}

}  // namespace tempera
