#pragma once

#include <QTimer>

#include <memory>

#include "engine/runner.h"
#include "panels/panel.h"
#include "window/background.h"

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
    void open(Prepare prepare);           // Takes the experiment's pace, and plays.
    void restart(Experiment experiment);  // Keeps the pace, and stays paused if it was.

    void setPlaying(bool playing);
    void singleStep();
    void setPace(double stepsPerSecond);
    // Throws InputError, and then changes nothing.
    void change(const std::vector<std::size_t>& arms, const Settings& settings);

    void moveCursor(Step step);  // To the newest step or beyond, it follows the run.
    void chooseArm(int arm);

    bool hasRun() const { return now_.run != nullptr; }
    const Run& run() const { return *now_.run; }
    Scene scene() const { return {&run().recording, cursor_, arm_}; }
    bool isLoading() const { return loading_; }
    bool isPlaying() const { return now_.playing; }
    bool isResting() const { return now_.resting && !timer_.isActive(); }
    double pace() const { return pace_; }
    double stepsPerSecond() const { return now_.stepsPerSecond; }

signals:
    void replaced(bool byAnotherExperiment);
    void updated();
    void failed(const QString& message, const QString& key);

private:
    void load(Prepare prepare, bool another);
    void install(Run run, bool another);
    void poll();
    void wake();

    int threads_;
    std::shared_ptr<Runner> runner_;
    Runner::Snapshot now_;
    Step cursor_ = kLatest;
    int arm_ = 0;
    double pace_ = 0;
    bool loading_ = false;
    QTimer timer_;
    std::stop_source stopLoading_;
    Background background_;
};

}  // namespace tempera
