#pragma once

#include <QTimer>

#include <future>
#include <memory>

#include "engine/runner/runner.h"
#include "kinds/source.h"
#include "panels/panel.h"
#include "workspace/frame_pacer.h"
#include "workspace/loader.h"

namespace tempera {

// The run that the window shows, and the way to command it. Nothing here waits: a timer pulls the
// newest snapshot for as long as the runner is not resting.
class Session : public QObject {
    Q_OBJECT

public:
    using Prepare = std::function<Run(const std::stop_token&)>;

    explicit Session(int threads);
    ~Session() override;

    // Each prepares a run in the background. The present one goes on unless that succeeds.
    void open(Prepare prepare);           // Takes the experiment's pace, and plays a new run.
    void restart(Experiment experiment);  // Keeps the pace, and stays paused if it was.
    // Other work that comes before a run, with the same progress, failure and way to cancel it.
    void load(Loader::Job job);
    Loader& loader() { return loader_; }
    Background& background() { return background_; }
    // Takes a run that is ready, at once, and leaves it paused.
    void adopt(Run run, double pace);

    // Takes a later state of the same run, and leaves the view as it is.
    void catchUp(Run run);

    void setPlaying(bool playing);
    void setGoal(Goal goal) { goal_ = std::move(goal); }  // For the next play of this run.
    void singleStep();
    void setPace(double stepsPerSecond);
    // Throws InputError, and then changes nothing.
    void change(const std::vector<std::size_t>& arms, const Settings& settings);

    void branch(std::size_t parent, const std::string& name, const Change& change);  // Likewise.
    void edit(std::function<void(Run&)> apply);
    // Hands over a settled copy of the run, later, on the GUI thread.
    void capture(std::function<void(const Run&)> take);

    // Draws a saved run beside this one. A failure is reported by failed().
    void compareWith(const std::filesystem::path& path);
    void drawBeside(const std::string& label, const Recording& recording);
    void closeCompared();
    const std::vector<std::filesystem::path>& comparedPaths() const { return comparedPaths_; }

    void moveCursor(Step step);  // To the newest step or beyond, it follows the run.
    void chooseArm(int arm);
    void setWatched(bool watched);  // A minimised window looks at the run only now and then.

    bool hasRun() const { return now_.run != nullptr; }
    const Run& run() const { return *now_.run; }
    Scene scene() const { return {&shown_, cursor_, arm_}; }
    bool isLoading() const { return loader_.isBusy(); }
    bool isPlaying() const { return now_.playing; }
    bool isResting() const { return now_.resting && !timer_.isActive(); }
    bool isFollowing() const { return isFollowing_; }  // Its last state came by catchUp().
    bool isCapturing() const { return !captures_.empty(); }
    double secondsPlayed() const { return secondsPlayed_; }
    int threads() const { return threads_; }
    double pace() const { return pace_; }
    double stepsPerSecond() const { return now_.stepsPerSecond; }

signals:
    void replaced(bool byAnotherExperiment);
    void updated();
    void warned(const QString& message);
    void failed(const QString& message, const QString& key);

private:
    void loadRun(Prepare prepare, bool another);
    void install(Run run, bool another, bool mayPlay = true);
    void startRunner(Run run, bool play);
    void poll();
    void rebuildScene();
    void warnOfContinuing(const Run& run);
    void wake();

    int threads_;
    std::shared_ptr<Runner> runner_;
    Runner::Snapshot now_;
    std::deque<std::pair<std::future<Run>, std::function<void(const Run&)>>> captures_;
    std::vector<LabelledRecording> compared_;
    std::vector<std::filesystem::path> comparedPaths_;
    Recording shown_;  // The run's arms, then those of the runs that it is compared with.
    double secondsPlayed_ = 0;
    std::vector<std::string> warnings_;
    bool isFollowing_ = false;
    Step cursor_ = kLatest;
    int arm_ = 0;
    double pace_ = 0;
    Goal goal_;
    QTimer timer_;
    FramePacer frames_;
    bool isWatched_ = true;
    bool isPausing_ = false;
    Background background_;
    Loader loader_{background_};
};

}  // namespace tempera
