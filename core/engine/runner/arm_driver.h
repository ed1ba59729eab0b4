#pragma once

#include <memory>

#include "engine/runner/measurer.h"

namespace tempera {

// Takes one arm's simulation through its changes, and records it on the way.
class ArmDriver {
public:
    // Goes on from the arm's newest checkpoint. Without one it starts afresh, and records step 0.
    ArmDriver(std::size_t index, SharedRun& shared, Measurers& measurers, ThreadPool& pool,
              const std::stop_token& stop);

    // The next step at which something is recorded or changed. A round must not pass it.
    static Step nextStop(const ArmRecording& arm);

    void advanceTo(Step goal, const ArmRecording& arm, ThreadPool& pool);

    // Each records the present step until the next one replaces it, unless that is done already.
    void showPresent();
    void measurePresent();
    void recordPresent();  // Both of those, and a checkpoint.
    void diagnosePresent();
    void estimatePresent() { estimate(false, false); }

private:
    void start(const Run& run, ThreadPool& pool, const std::stop_token& stop);
    void report(bool lasting);
    void measure(bool lasting);
    void diagnose(bool lasting);
    void estimate(bool lasting, bool isLast);
    void checkpoint(bool lasting);

    std::size_t index_;
    SharedRun* shared_;
    Measurers* measurers_;
    std::unique_ptr<Simulation> simulation_;
    Step diagnosisSpacing_ = 1;
    Step estimateSpacing_ = 1;
    double seconds_ = 0;
    Step reported_ = -1;
    Step measured_ = -1;
    Step diagnosed_ = -1;
    Step estimated_ = -1;
    Step checkpointed_ = -1;
};

}  // namespace tempera
