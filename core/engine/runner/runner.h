#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "engine/runner/arm_driver.h"
#include "engine/runner/goal.h"
#include "engine/runner/pacer.h"
#include "numeric/thread_pool.h"

namespace tempera {

class CellQueue;

struct RunnerOptions {
    int threads = 1;
    bool watched = false;  // Also report between the recorded points, for a window.

    // For the runner of one cell of a sweep.
    int cells = 0;                 // That share the memory budget.
    std::function<void()> onRest;  // Called on the runner's thread.
};

// Drives a run's arms in step on threads of its own, or the cells of a sweep in turn and flat out.
// Commands return at once and take effect, in order, between two steps. It starts paused.
class Runner {
public:
    struct Snapshot {
        std::shared_ptr<const Run> run;
        bool playing = false;
        // Nothing more will happen until the next command, but for refinements after a pause.
        bool resting = false;
        std::optional<double> refined;  // While last estimates are refined, the share of one pass.
        double stepsPerSecond = 0;
        std::exception_ptr failure;  // What last went wrong; each is handed out once.
    };

    Runner(Run run, RunnerOptions options);
    ~Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    void play(Step until = kLatest) { play(Goal{until, {}}); }
    void play(Goal goal);  // A sweep takes no condition.
    void pause();
    void singleStep();
    void setPace(double stepsPerSecond);  // 0 is flat out.

    // Applies an edit, such as Run::change, between two steps. It is dropped whole if it throws.
    void edit(std::function<void(Run&)> apply);

    // The same, once the run is settled: every arm's present step is measured and has a checkpoint.
    // Sampling waits for that. A resting run is always settled.
    void settle(std::function<void(Run&)> apply);

    std::future<Run> capture();  // A settled copy, fit to be saved.

    // Abandons the work in hand, even inside a step. Only the destructor may follow.
    void cancel();

    Snapshot snapshot();
    // Returns early once the runner is resting.
    Snapshot wait(double seconds);

private:
    using Command = std::function<void()>;

    void post(Command command);
    void fail(std::exception_ptr failure);
    void loop();
    double act();
    double actOnCells();
    double actAtRest();
    void playRound(const Recording& recording, Step frontier, Step steps);
    void showPresent();
    bool waitsForMeasurers() const;
    void applyNow(const std::function<void(Run&)>& apply);
    void startDrivers(bool resumedToo);

    RunnerOptions options_;
    std::stop_source stop_;
    SharedRun shared_;
    ThreadPool pool_;

    std::mutex mutex_;  // Guards the next three.
    std::deque<Command> commands_;
    Snapshot published_;
    bool seen_ = true;
    std::condition_variable_any changed_;

    // The runner's thread alone touches these.
    std::map<std::size_t, ArmDriver> drivers_;  // A saved arm has none until it has to advance.
    std::deque<std::function<void(Run&)>> whenSettled_;
    Pacer pacer_;
    double pace_ = 0;
    bool playing_ = false;
    Step until_ = 0;
    Goal goal_;
    Step askedAt_ = -1;  // Whether the goal's condition is met.
    double shownAt_ = 0;
    double measuredAt_ = 0;
    bool isPaused_ = true;
    double trimmedAt_ = 0;

    std::unique_ptr<CellQueue> cells_;  // In a sweep, in place of the drivers.
    Measurers measurers_;
    std::jthread thread_;
};

// Plays the run flat out to its end, or to `until`, and waits for it.
Run runToEnd(Run run, int threads, Step until = kLatest);

}  // namespace tempera
