#pragma once

#include <functional>

#include "numeric/thread_pool.h"
#include "record/report.h"
#include "settings/settings.h"

namespace tempera {

// Slow work on a copy of a simulation's state. It may run on any thread, and never feeds back. It
// fills in values and frames.
using Measurement = std::function<Report(ThreadPool&)>;

// One measurement that takes both. Either may be empty.
inline Measurement combinedMeasurement(Measurement first, Measurement second) {
    if (!first || !second) return first ? std::move(first) : std::move(second);
    return [first = std::move(first), second = std::move(second)](ThreadPool& pool) {
        Report report = first(pool);
        report.merge(second(pool));
        return report;
    };
}

// One arm of an experiment. It knows no file or screen.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    virtual Step step() const = 0;

    // False if it diverged; it then stays at its last good step. After Cancelled it is unusable.
    virtual bool advanceTo(Step goal, ThreadPool& pool) = 0;

    // Quick. Only a lasting report starts a new interval for averages "since the previous point".
    virtual Report report(bool lasting) = 0;
    // Scores, and the diagnostics of chains, which are taken less often. Either may be empty.
    virtual Measurement measurement() const { return {}; }
    virtual Measurement diagnosis() const = 0;
    // Scores that take seconds, and so are taken seldom. May be empty.
    virtual Measurement estimate(bool /*isLast*/) const { return {}; }

    // Takes all settings, of which only live ones may differ.
    virtual void reconfigure(const Settings& settings) = 0;
    virtual void archive(const Archive& archive) = 0;
};

}  // namespace tempera
