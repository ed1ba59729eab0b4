#pragma once

#include "engine/run.h"
#include "numeric/thread_pool.h"
#include "record/report.h"

// Arms whose length is in seconds. Whatever a run's length implies, such as the spacing of its
// points, follows from the steps that fit into that time.
namespace tempera {

// The clock that an arm's computing is charged by. On one thread, a budget leaves out the time that
// other programs take, or whichever arm ran beside them would lose.
double computeClock(const ArmRecording& arm, const ThreadPool& pool);

// The settings of an arm that has not started, resolved for the length that a short trial, which is
// thrown away, suggests.
Settings plannedForTime(const Run& run, std::size_t arm, const Input& input, ThreadPool& pool);

// Where an arm that has taken these seconds for these steps will run out of time.
Step expectedEnd(const ArmRecording& arm, Step step, double seconds);

// The arm's present settings, with a schedule that ends where its time is expected to. Nothing if
// it has no schedule, or one of a chosen length.
std::optional<Settings> scheduledByClock(const ArmRecording& arm);

}  // namespace tempera
