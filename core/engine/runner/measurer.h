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
    struct Job {
        std::size_t arm = 0;
        Step step = 0;
        bool lasting = false;
        Step spacing = 1;
        Measurement measure;  // If empty, there is nothing to do.
    };
    using OnDone = std::function<void(std::exception_ptr)>;

    // `onDone` is called on the measuring thread after each job, with what it threw, if anything.
    // The refinements that reports ask for go to `refiner`, or without one to this measurer.
    Measurer(SharedRun& shared, ThreadPool& pool, OnDone onDone, Measurer* refiner = nullptr);

    // Replaces a waiting job of the same arm that is not lasting.
    void submit(Job job);
    int unfinished() const;
    int backlog() const;  // Those of them that are lasting.
    // Whether it is idle, and has been for long enough to keep to this share of the time.
    bool hasTimeFor(double share) const;
    double shareRefined() const;  // Of the refinement in hand.

private:
    void work(const std::stop_token& stop);
    void refine(const Job& job, const Refinement& refinement);

    SharedRun* shared_;
    ThreadPool* pool_;
    OnDone onDone_;
    Measurer* refiner_;
    WorkDone refined_;
    mutable std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<Job> waiting_;
    bool busy_ = false;
    int backlog_ = 0;
    double busySince_ = 0;  // Of the last stretch of jobs.
    double idleSince_ = 0;
    std::jthread thread_;
};

// Each sort has a thread of its own, so that none queues behind a slower one.
struct Measurers {
    Measurers(SharedRun& shared, ThreadPool& pool, const Measurer::OnDone& onDone)
        : refinements(shared, pool, onDone),
          scores(shared, pool, onDone),
          diagnoses(shared, pool, onDone),
          estimates(shared, pool, onDone, &refinements) {}

    // Refinements aside, since a run is whole without them.
    int unfinished() const {
        return scores.unfinished() + diagnoses.unfinished() + estimates.unfinished();
    }

    Measurer refinements;
    Measurer scores;
    Measurer diagnoses;
    Measurer estimates;
};

}  // namespace tempera
