#include "workspace/session.h"

#include <utility>

#include "engine/run_file/run_file.h"

namespace tempera {

namespace {

constexpr int kFrameMilliseconds = 26;
constexpr int kUnwatchedMilliseconds = 1000;

}  // namespace

Session::Session(int threads) : threads_(threads) {
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Session::poll);
    connect(&loader_, &Loader::busyChanged, this, &Session::updated);
}

Session::~Session() {
    if (runner_) runner_->cancel();
}

void Session::open(Prepare prepare) {
    loadRun(std::move(prepare), true);
}

void Session::restart(Experiment experiment) {
    loadRun([experiment = std::move(experiment)](
                const std::stop_token& stop) { return prepareRun(experiment, stop); },
            false);
}

void Session::load(Loader::Job job) {
    loader_.start(std::move(job),
                  [this](const Failure& failure) { emit failed(failure.message, failure.key); });
}

void Session::loadRun(Prepare prepare, bool another) {
    load([this, prepare = std::move(prepare), another](const std::stop_token& stop) {
        return [this, run = prepare(stop), another] { install(run, another); };
    });
}

void Session::adopt(Run run, double pace) {
    install(std::move(run), false, false);
    setPace(pace);
}

void Session::install(Run run, bool another, bool mayPlay) {
    const bool wasActive = !hasRun() || isPlaying() || this->run().recording.hasEnded();
    const bool play = mayPlay && !run.isResumed() && (another || wasActive);
    if (!another && hasRun()) run.figure = this->run().figure;
    captures_.clear();
    warnings_.clear();
    goal_ = {};
    isFollowing_ = false;
    secondsPlayed_ = 0;
    if (another) pace_ = run.experiment.baseSettings().real("pace");
    if (another || arm_ >= std::ssize(run.recording.arms)) arm_ = 0;
    startRunner(std::move(run), play);
    if (!compared_.empty() && &kindOf(compared_[0].recording) != &kindOf(now_.run->recording)) {
        compared_.clear();
        comparedPaths_.clear();
    }
    rebuildScene();
    cursor_ = kLatest;
    emit replaced(another);
    wake();
}

void Session::startRunner(Run run, bool play) {
    if (runner_) {
        // Its threads are joined, and its memory freed, off this thread.
        runner_->cancel();
        background_.run([old = std::make_shared<std::shared_ptr<Runner>>(std::move(runner_))] {
            old->reset();
            return nullptr;
        });
    }
    now_ = {.run = std::make_shared<const Run>(run), .playing = play};
    runner_ = std::make_shared<Runner>(std::move(run), RunnerOptions{threads_, true});
    runner_->setPace(pace_);
    isPausing_ = !play;
    if (play) runner_->play();
}

void Session::catchUp(Run run) {
    captures_.clear();
    isFollowing_ = true;
    startRunner(std::move(run), false);
    rebuildScene();
    emit updated();
    wake();
}

void Session::setPlaying(bool playing) {
    if (!runner_) return;
    isPausing_ = !playing;
    if (playing) {
        runner_->play(goal_);
    } else {
        runner_->pause();
    }
    if (playing) {
        isFollowing_ = false;
        moveCursor(kLatest);
        if (run().isResumed() && !run().recording.hasEnded()) warnOfContinuing(run());
    }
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
    edit(apply);
    if (settings.has("steps")) warnOfContinuing(rehearsal);
}

void Session::branch(std::size_t parent, const std::string& name, const Change& change) {
    const auto apply = [=](Run& run) { run.branch(parent, name, change); };
    Run rehearsal = run();
    apply(rehearsal);
    runner_->settle(apply);
    setPlaying(true);
    warnOfContinuing(rehearsal);
}

void Session::edit(std::function<void(Run&)> apply) {
    runner_->edit(std::move(apply));
    wake();
}

void Session::capture(std::function<void(const Run&)> take) {
    captures_.emplace_back(runner_->capture(), std::move(take));
    wake();
}

// Each warning is given once for a run.
void Session::warnOfContinuing(const Run& run) {
    for (const std::string& warning : warningsForContinuing(run)) {
        if (std::ranges::count(warnings_, warning) > 0) continue;
        warnings_.push_back(warning);
        emit warned(QString::fromStdString(warning));
        return;
    }
}

void Session::compareWith(const std::filesystem::path& path) {
    background_.run(
        [this, path]() -> Background::Sequel {
            return [this, path = absolute(path), recording = readRun(path).recording] {
                if (hasRun() && !isLoading() && &kindOf(recording) != &kindOf(shown_)) {
                    emit failed(
                        QString::fromStdString(
                            path.string() +
                            " is a run of another kind, so it cannot be drawn beside this one"),
                        {});
                    return;
                }
                comparedPaths_.push_back(path);
                drawBeside(path.stem().string(), recording);
            };
        },
        [this](const Failure& failure) { emit failed(failure.message, {}); });
}

void Session::drawBeside(const std::string& label, const Recording& recording) {
    compared_.push_back({label, recording});
    rebuildScene();
    emit updated();
}

void Session::closeCompared() {
    compared_.clear();
    comparedPaths_.clear();
    rebuildScene();
    emit updated();
}

void Session::rebuildScene() {
    if (!hasRun()) return;
    std::vector<LabelledRecording> runs{{{}, run().recording}};
    std::ranges::copy_if(compared_, std::back_inserter(runs), [&](const LabelledRecording& other) {
        return &kindOf(other.recording) == &kindOf(run().recording);
    });
    shown_ = combined(runs);
    if (arm_ >= std::ssize(shown_.arms)) arm_ = 0;
}

void Session::moveCursor(Step step) {
    if (!hasRun()) return;
    const Step cursor = step >= shown_.step() ? kLatest : std::max<Step>(0, step);
    if (std::exchange(cursor_, cursor) != cursor) emit updated();
}

void Session::chooseArm(int arm) {
    if (!hasRun() || arm < 0 || arm >= scene().armCount()) return;
    if (std::exchange(arm_, arm) != arm) emit updated();
}

void Session::wake() {
    if (runner_ && (!timer_.isActive() || timer_.remainingTime() > kFrameMilliseconds))
        timer_.start(FramePacer::kShortestMilliseconds);
}

void Session::setWatched(bool watched) {
    isWatched_ = watched;
    wake();
}

void Session::poll() {
    // Captures are looked at first, so that the snapshot is at least as new as they are.
    std::vector<std::function<void()>> due;
    while (!captures_.empty() &&
           captures_.front().first.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        due.emplace_back(
            [run = captures_.front().first.get(), take = captures_.front().second] { take(run); });
        captures_.pop_front();
    }
    const Runner::Snapshot before = std::exchange(now_, runner_->snapshot());
    if (now_.playing) secondsPlayed_ += timer_.interval() / 1000.0;
    if (now_.failure) captures_.clear();
    const int flatOut = frames_.nextMilliseconds();
    if (now_.resting && captures_.empty()) {
        timer_.stop();
    } else if (!now_.playing || isPausing_ || !captures_.empty()) {
        timer_.setInterval(kFrameMilliseconds);
    } else {
        timer_.setInterval(!isWatched_ ? kUnwatchedMilliseconds
                                       : (pace_ > 0 ? kFrameMilliseconds : flatOut));
    }
    // A new branch is what one wants to watch.
    const auto arms = static_cast<int>(now_.run->recording.arms.size());
    if (arms > std::ssize(before.run->recording.arms)) arm_ = arms - 1;
    if (now_.run != before.run) rebuildScene();
    if (now_.run != before.run || now_.playing != before.playing || now_.resting) emit updated();
    for (const auto& handOver : due) handOver();
    if (now_.failure) {
        const Failure failure = Failure::from(now_.failure);
        emit failed(failure.message, failure.key);
    }
}

}  // namespace tempera
