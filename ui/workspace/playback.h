#pragma once

#include <QTimer>

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <set>

#include "engine/runner/runner.h"
#include "jobs/jobs.h"
#include "workspace/frame_pacer.h"
#include "workspace/live_changes.h"
#include "workspace/messages.h"

namespace tempera {

// The run in the window, and the way to command it. Nothing here waits: a timer pulls the newest
// snapshot for as long as the runner is not resting.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback(int threads, Messages& messages);

    void replace(Run run, bool playing, double pace);
    void catchUp(Run run);  // A later state of the same run.

    void setPlaying(bool playing);
    void singleStep();
    void setGoal(Goal goal) { goal_ = std::move(goal); }  // For the next play of this run.
    void setPace(double stepsPerSecond);
    void setWatched(bool watched);  // A minimised window looks at the run only now and then.

    // These two throw InputError, and then change nothing.
    void change(const LiveChanges& changes);
    void branch(std::size_t parent, const std::string& name, const Change& change);
    void edit(std::function<void(Run&)> apply);
    // Hands over a settled copy of the run, later, on the GUI thread.
    void capture(std::function<void(const Run&)> take);

    bool hasRun() const { return now_.run != nullptr; }
    const Run& run() const { return *now_.run; }
    bool isPlaying() const { return now_.playing; }
    bool isResting() const { return now_.resting && !timer_.isActive(); }
    bool isFollowing() const { return isFollowing_; }  // Its last state came by catchUp().
    bool isCapturing() const { return !captures_.empty(); }
    bool showsAllEdits() const { return showsAllEdits_; }  // None is still on its way to run().
    double secondsPlayed() const { return secondsPlayed_; }
    int threads() const { return threads_; }
    double pace() const { return pace_; }
    std::optional<double> refined() const { return now_.refined; }
    double stepsPerSecond() const { return now_.stepsPerSecond; }

signals:
    void updated();
    void resumed();  // It has been told to play or to step.
    void failed(const tempera::Failure& failure);

private:
    void startRunner(Run run, bool playing);
    void warnOfContinuing(const Run& run);
    void wake();
    void poll();
    int pollMilliseconds();

    int threads_;
    Messages* messages_;
    std::shared_ptr<Runner> runner_;
    Runner::Snapshot now_;
    std::deque<std::pair<std::future<Run>, std::function<void(const Run&)>>> captures_;
    std::weak_ptr<void> lastEdit_;  // Expires once the runner has dealt with it.
    std::set<std::string> warnings_;
    Goal goal_;
    double pace_ = 0;
    double secondsPlayed_ = 0;
    bool showsAllEdits_ = true;
    bool isFollowing_ = false;
    bool isWatched_ = true;
    bool isPausing_ = false;
    QTimer timer_;
    FramePacer frames_;
    Jobs teardown_;
};

}  // namespace tempera
