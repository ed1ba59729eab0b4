#include "workspace/playback.h"
#include "record/run_keys.h"

#include <algorithm>
#include <utility>

namespace tempera {
namespace {

constexpr int kFrameMilliseconds = 26;
constexpr int kUnwatchedMilliseconds = 1000;

std::optional<int> percentRefined(const Runner::Snapshot& snapshot) {
    return snapshot.refined ? std::optional(static_cast<int>(100 * *snapshot.refined))
                            : std::nullopt;
}

}  // namespace

Playback::Playback(int threads, Messages& messages) : threads_(threads), messages_(&messages) {
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Playback::poll);
}

void Playback::replace(Run run, bool playing, double pace) {
    warnings_.clear();
    goal_ = {};
    pace_ = pace;
    secondsPlayed_ = 0;
    isFollowing_ = false;
    startRunner(std::move(run), playing);
}

void Playback::catchUp(Run run) {
    isFollowing_ = true;
    startRunner(std::move(run), false);
    emit updated();
}

void Playback::startRunner(Run run, bool playing) {
    if (runner_) {
        // Its threads are joined, and its memory freed, off this thread.
        runner_->cancel();
        teardown_.enqueue([old = std::move(runner_)]() mutable { old.reset(); });
    }
    captures_.clear();
    lastEdit_.reset();
    now_ = {.run = std::make_shared<const Run>(run), .playing = playing};
    runner_ = std::make_shared<Runner>(std::move(run), RunnerOptions{threads_, true});
    runner_->setPace(pace_);
    isPausing_ = !playing;
    if (playing) runner_->play();
    wake();
}

void Playback::setPlaying(bool playing) {
    isPausing_ = !playing;
    playing ? runner_->play(goal_) : runner_->pause();
    wake();
    if (!playing) return;
    isFollowing_ = false;
    emit resumed();
    if (run().isResumed() && !run().recording.hasEnded()) warnOfContinuing(run());
}

void Playback::singleStep() {
    runner_->singleStep();
    wake();
    emit resumed();
}

void Playback::setPace(double stepsPerSecond) {
    pace_ = stepsPerSecond;
    runner_->setPace(pace_);
    wake();
    emit updated();
}

void Playback::setWatched(bool watched) {
    isWatched_ = watched;
    if (!hasRun()) return;
    wake();
    emit updated();
}

void Playback::change(const LiveChanges& changes) {
    const auto apply = [changes](Run& run) {
        for (const auto& [arm, settings] : changes) run.change(arm, settings);
    };
    Run trial = run();
    apply(trial);
    edit(apply);
    const auto setsLength = [](const auto& change) { return change.second.has(kSteps); };
    if (std::ranges::any_of(changes, setsLength)) warnOfContinuing(trial);
}

void Playback::branch(std::size_t parent, const std::string& name, const Change& change) {
    const auto apply = [=](Run& run) { run.branch(parent, name, change); };
    Run trial = run();
    apply(trial);
    runner_->settle(apply);
    setPlaying(true);
    warnOfContinuing(trial);
}

void Playback::edit(std::function<void(Run&)> apply) {
    const auto shared = std::make_shared<std::function<void(Run&)>>(std::move(apply));
    runner_->edit([shared](Run& run) { (*shared)(run); });
    lastEdit_ = shared;
    showsAllEdits_ = false;
    wake();
}

void Playback::capture(std::function<void(const Run&)> take) {
    captures_.emplace_back(runner_->capture(), std::move(take));
    wake();
}

// Each warning is given once for a run.
void Playback::warnOfContinuing(const Run& run) {
    for (const std::string& warning : warningsForContinuing(run)) {
        if (!warnings_.insert(warning).second) continue;
        messages_->notify(QString::fromStdString(warning));
        return;
    }
}

void Playback::wake() {
    if (!timer_.isActive() || timer_.remainingTime() > kFrameMilliseconds)
        timer_.start(FramePacer::kShortestMilliseconds);
}

void Playback::poll() {
    // Captures and edits are looked at first, so that the snapshot is at least as new as they are.
    std::vector<std::function<void()>> due;
    while (!captures_.empty() &&
           captures_.front().first.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        due.emplace_back(
            [run = captures_.front().first.get(), take = captures_.front().second] { take(run); });
        captures_.pop_front();
    }
    const bool wereEditsDone = lastEdit_.expired();
    const Runner::Snapshot before = std::exchange(now_, runner_->snapshot());
    showsAllEdits_ = wereEditsDone || now_.resting;
    if (now_.playing) secondsPlayed_ += timer_.interval() / 1000.0;
    if (now_.failure) captures_.clear();
    timer_.setInterval(pollMilliseconds());
    if (now_.resting && !now_.refined && captures_.empty()) timer_.stop();
    if (now_.run != before.run || now_.playing != before.playing || now_.resting ||
        percentRefined(now_) != percentRefined(before))
        emit updated();
    for (const auto& handOver : due) handOver();
    if (now_.failure) emit failed(Failure::from(now_.failure));
}

int Playback::pollMilliseconds() {
    const int flatOut = frames_.nextMilliseconds();
    if (!now_.playing || isPausing_ || !captures_.empty()) return kFrameMilliseconds;
    if (!isWatched_) return kUnwatchedMilliseconds;
    return pace_ > 0 ? kFrameMilliseconds : flatOut;
}

}  // namespace tempera
