

#include "engine/runner/runner.h"

#include <utility>

#include "engine/grid/cell_queue.h"
#include "system/clock.h"
#include "system/memory.h"

namespace tempera {
namespace {

// What act() returns, if not the time at which to call it again.
constexpr double kAgainAtOnce = 0;
constexpr double kWhenWoken = -1;

constexpr double kShowSeconds = 0.012;
constexpr double kMeasureSeconds = 0.5;
constexpr double kDiagnosingShare = 0.15;
constexpr double kEstimatingShare = 0.5;
constexpr double kTrimSeconds = 0.5;

// kLatest once there is nothing left to do.
Step frontierOf(const Recording& recording) {
    return recording.hasEnded() ? kLatest : recording.frontier();
}

void sleepUntil(double moment, std::condition_variable_any& changed,
                std::unique_lock<std::mutex>& lock, const std::stop_token& stop,
                const std::function<bool()>& isWoken) {
    if (moment == kWhenWoken) {
        changed.wait(lock, stop, isWoken);
    } else if (moment != kAgainAtOnce) {
        changed.wait_for(lock, stop, std::chrono::duration<double>(moment - secondsNow()), isWoken);
    }
}

}  // namespace

Runner::Runner(Run run, RunnerOptions options)
    : options_(std::move(options)),
      shared_(std::move(run), options_.cells),
      pool_(options_.threads, stop_.get_token()),
      measurers_(shared_, pool_,
                 [this](const std::exception_ptr& failure) {
                     post([this, failure] {
                         if (failure) fail(failure);
                     });
                 }),
      thread_([this] { loop(); }) {}

Runner::~Runner() {
    cancel();
}

void Runner::cancel() {
    stop_.request_stop();
}

void Runner::play(Goal goal) {
    post([this, goal = std::move(goal)] {
        playing_ = true;
        isPaused_ = false;
        goal_ = goal;
        until_ = goal.step;
        askedAt_ = -1;
        pacer_.start(pace_, secondsNow());
    });
}

void Runner::pause() {
    post([this] {
        playing_ = false;
        isPaused_ = true;
        until_ = 0;
    });
}

void Runner::singleStep() {
    post([this] {
        const Step frontier = frontierOf(shared_.snapshot()->recording);
        if (frontier == kLatest) return;
        until_ = (playing_ ? frontier : std::max(until_, frontier)) + 1;
        playing_ = false;
        isPaused_ = false;
    });
}

void Runner::setPace(double stepsPerSecond) {
    post([this, stepsPerSecond] {
        pace_ = stepsPerSecond;
        pacer_.start(pace_, secondsNow());
    });
}

void Runner::edit(std::function<void(Run&)> apply) {
    post([this, apply = std::move(apply)] { applyNow(apply); });
}

void Runner::settle(std::function<void(Run&)> apply) {
    post([this, apply = std::move(apply)] { whenSettled_.push_back(apply); });
}

std::future<Run> Runner::capture() {
    const auto promise = std::make_shared<std::promise<Run>>();
    settle([promise](Run& run) { promise->set_value(run); });
    return promise->get_future();
}

void Runner::applyNow(const std::function<void(Run&)>& apply) {
    shared_.edit([&](Run& run) {
        Run edited = run;
        apply(edited);
        run = std::move(edited);
    });
}

void Runner::post(Command command) {
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
    published_.resting = false;
    changed_.notify_all();
}

void Runner::fail(std::exception_ptr failure) {
    playing_ = false;
    until_ = 0;
    const std::scoped_lock lock(mutex_);
    published_.failure = std::move(failure);
}

Runner::Snapshot Runner::snapshot() {
    return wait(0);
}

Runner::Snapshot Runner::wait(double seconds) {
    std::unique_lock lock(mutex_);
    if (seconds > 0) {
        changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                          [&] { return published_.resting; });
    }
    Snapshot now = published_;
    published_.failure = nullptr;
    seen_ = true;
    lock.unlock();
    if (measurers_.refinements.unfinished() > 0)
        now.refined = measurers_.refinements.shareRefined();
    now.run = shared_.snapshot();
    return now;
}

void Runner::loop() {
    const std::stop_token stop = stop_.get_token();
    bool failedToAct = false;
    std::unique_lock lock(mutex_);
    for (bool started = false; !stop.stop_requested(); started = true) {
        Command command;
        if (started && !commands_.empty()) {
            command = std::move(commands_.front());
            commands_.pop_front();
        }
        lock.unlock();
        double next = kAgainAtOnce;
        try {
            if (command) {
                command();
            } else {
                next = act();
                failedToAct = false;
            }
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            fail(std::current_exception());
            // Once it has stopped, a second failure means that not even resting is possible.
            if (!command && std::exchange(failedToAct, true)) next = kWhenWoken;
        }
        const bool idle = next == kWhenWoken && until_ == 0 && measurers_.unfinished() == 0 &&
                          (isPaused_ || measurers_.refinements.unfinished() == 0) &&
                          (whenSettled_.empty() || failedToAct);
        lock.lock();
        published_.playing = playing_;
        published_.refined = cells_ ? cells_->refined() : std::nullopt;
        published_.stepsPerSecond = playing_ ? pacer_.speed() : 0;
        published_.resting = idle && commands_.empty();
        if (published_.resting) changed_.notify_all();
        if (published_.resting && options_.onRest) {
            lock.unlock();
            options_.onRest();
            lock.lock();
        }
        sleepUntil(next, changed_, lock, stop, [&] { return !commands_.empty(); });
    }
}

void Runner::startDrivers(bool resumedToo) {
    const auto run = shared_.snapshot();
    for (std::size_t index = 0; index < run->recording.arms.size(); ++index) {
        const ArmRecording& arm = run->recording.arms[index];
        if (arm.checkpoints.empty() || (resumedToo && !arm.hasEnded())) {
            drivers_.try_emplace(index, index, shared_, measurers_, pool_, stop_.get_token());
        }
    }
}

double Runner::act() {
    if (cells_ || shared_.snapshot()->grid) return actOnCells();
    startDrivers(false);
    const auto run = shared_.snapshot();
    const Step frontier = frontierOf(run->recording);
    // A save lets the one estimate that is under way end first, so that sampling need not wait.
    const bool settles =
        !whenSettled_.empty() && (!playing_ || measurers_.estimates.unfinished() != 1);
    if (frontier >= until_ || settles) {
        for (auto& [index, driver] : drivers_) {
            driver.recordPresent();
            if (frontier >= until_) driver.diagnosePresent();
            if (playing_ && frontier == until_ && frontier != kLatest) driver.estimatePresent();
        }
        return actAtRest();
    }
    if (playing_ && askedAt_ != frontier && goal_.isAskedAt(run->recording)) {
        if (measurers_.unfinished() > 0) return kWhenWoken;
        askedAt_ = frontier;
        if (goal_.isMet(shared_.snapshot()->recording)) until_ = frontier;
        return kAgainAtOnce;
    }
    startDrivers(true);
    if (waitsForMeasurers()) return kWhenWoken;

    const double now = secondsNow();
    if (playing_ && now < pacer_.due()) return pacer_.due();
    playRound(run->recording, frontier, playing_ ? pacer_.allowed(now) : pacer_.round());
    return kAgainAtOnce;
}

// On one thread, sampling and measuring take turns. On more, short queues bound the copies, and how
// far a curve can trail.
bool Runner::waitsForMeasurers() const {
    if (pool_.threads() == 1)
        return measurers_.scores.unfinished() + measurers_.diagnoses.backlog() +
                   measurers_.estimates.backlog() >
               0;
    const auto arms = static_cast<int>(drivers_.size());
    return measurers_.scores.backlog() > 2 * arms || measurers_.diagnoses.backlog() > arms ||
           measurers_.estimates.backlog() > arms;
}

double Runner::actOnCells() {
    if (!cells_) cells_ = std::make_unique<CellQueue>(shared_, options_, [this] { post([] {}); });
    if (cells_->tend(whenSettled_.empty() ? until_ : 0)) return cells_->nextTending();
    return actAtRest();
}

double Runner::actAtRest() {
    if (whenSettled_.empty()) {
        playing_ = false;
        until_ = 0;
        return kWhenWoken;
    }
    if (measurers_.unfinished() > 0) return kWhenWoken;
    const auto apply = std::move(whenSettled_.front());
    whenSettled_.pop_front();
    applyNow(apply);
    return kAgainAtOnce;
}

void Runner::playRound(const Recording& recording, Step frontier, Step steps) {
    Step goal = std::min(until_, frontier + steps);
    for (const ArmRecording& arm : recording.arms) {
        if (arm.hasEnded()) continue;
        goal = std::min(goal, ArmDriver::nextStop(arm));
        if (std::ranges::count(arm.changes, arm.step, &Change::step) > 0) {
            pacer_.forgetSpeed();
            goal = frontier + 1;
        }
    }
    const double started = secondsNow();
    const auto advance = [&](int index) {
        const ArmRecording& arm = recording.arms[index];
        if (!arm.hasEnded() && arm.step < goal) drivers_.at(index).advanceTo(goal, arm, pool_);
    };
    const auto arms = static_cast<int>(recording.arms.size());
    if (hasRealWorkers(recording)) {
        for (int index = 0; index < arms; ++index) advance(index);
    } else {
        pool_.forEach(arms, advance);
    }
    const double now = secondsNow();
    pacer_.took(goal - frontier, started, now);
    if (now - trimmedAt_ > kTrimSeconds) {
        trimmedAt_ = now;
        releaseFreedMemory();
    }

    if (!options_.watched || now - shownAt_ < kShowSeconds) return;
    {
        // Pictures that nobody fetches, as behind a minimised window, are not made.
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(seen_, false)) return;
    }
    showPresent();
}

void Runner::showPresent() {
    shownAt_ = secondsNow();
    if (measurers_.scores.unfinished() > 0) measuredAt_ = shownAt_;
    const bool measures = shownAt_ - measuredAt_ > kMeasureSeconds;
    if (measures) measuredAt_ = shownAt_;
    // Between the recorded points, slower measurements are made only while they keep to a share.
    const bool diagnoses = measures && measurers_.diagnoses.hasTimeFor(kDiagnosingShare);
    const bool estimates = measures && measurers_.estimates.hasTimeFor(kEstimatingShare);
    for (auto& [index, driver] : drivers_) {
        driver.showPresent();
        if (measures) driver.measurePresent();
        if (diagnoses) driver.diagnosePresent();
        if (estimates) driver.estimatePresent();
    }
}

Run runToEnd(Run run, int threads, Step until) {
    Runner runner(std::move(run), {.threads = threads});
    runner.play(until);
    while (true) {
        const Runner::Snapshot now = runner.wait(60);
        if (now.failure) std::rethrow_exception(now.failure);
        if (now.resting) return *now.run;
    }
}

}  // namespace tempera
