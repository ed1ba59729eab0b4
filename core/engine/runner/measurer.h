#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/runner/shared_run.h"
#include "record/simulation.h"

namespace tempera {

// Takes measurements in order on a thread of its own, so that a slow one never holds up a pause.
class Measurer {
public:
    enum Topic : std::uint8_t { Scores, Diagnostics, Estimates };
    struct Job {
        std::size_t arm = 0;
        Topic topic = Scores;
        Step step = 0;
        bool lasting = false;
        Step spacing = 1;
        Measurement measure;  // If empty, there is nothing to do.
    };

    // `onDone` is called on the measuring thread after each job, with what it threw, if anything.
    Measurer(SharedRun& shared, ThreadPool& pool, std::function<void(std::exception_ptr)> onDone);

    // Replaces a waiting job of the same arm and topic that is not lasting.
    void submit(Job job);
    int unfinished() const;

private:
    void work(const std::stop_token& stop);

    SharedRun* shared_;
    ThreadPool* pool_;
    std::function<void(std::exception_ptr)> onDone_;
    mutable std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<Job> waiting_;
    bool busy_ = false;
    std::jthread thread_;
};

// Estimates have a thread of their own, so that the other measurements never queue behind one.
struct Measurers {
    Measurers(SharedRun& shared, ThreadPool& pool,
              const std::function<void(std::exception_ptr)>& onDone)
        : quick(shared, pool, onDone), slow(shared, pool, onDone) {}

    int unfinished() const { return quick.unfinished() + slow.unfinished(); }

    Measurer quick;
    Measurer slow;
};

}  // namespace tempera
