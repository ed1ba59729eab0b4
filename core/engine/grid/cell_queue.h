#pragma once

#include "engine/grid/remote_cells.h"
#include "engine/runner/runner.h"
#include "engine/runner/shared_run.h"

namespace tempera {

// Runs the cells of a sweep in turn, a few at a time. Each is a run of one arm with a Runner of its
// own, and so gives the same bits as it would alone. Under mpirun each rank runs one. One thread
// uses the queue.
class CellQueue {
public:
    // `wake` is called, on any thread, when there is something to tend.
    CellQueue(SharedRun& shared, const RunnerOptions& options, std::function<void()> wake);

    // Works towards every cell being at `until`, or for 0 towards a pause. False once that is so;
    // the recording is then settled. Rethrows what a cell threw.
    bool tend(Step until);

    // When to tend next, so that progress shows.
    double nextTending() const;
    std::optional<double> refined() const { return refined_; }  // As a cell's snapshot has it.

private:
    struct Lane {
        std::unique_ptr<Runner> runner;
        ArmRecording before;  // To go back to, should the runner fail half way.
    };

    bool collect();
    bool startCells();
    void show();

    SharedRun* shared_;
    RunnerOptions cellOptions_;
    std::size_t mostLanes_ = 1;
    double showSeconds_ = 0;
    double shownAt_ = 0;
    std::optional<double> refined_;
    Step until_ = 0;
    std::size_t next_ = 0;  // Earlier cells have had their turn.
    // Copying a run of many arms is slow, so cells are written back to it in batches.
    std::map<std::size_t, ArmRecording> unshown_;
    std::map<std::size_t, Lane> lanes_;
    std::optional<RemoteCells> remote_;
};

}  // namespace tempera
