#pragma once

#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/rbm/model/model.h"
#include "kinds/rbm/workers/rbm_problem.h"

namespace tempera {

extern const Key<int> kMonitorSweeps;

inline constexpr double kMonitorWarmUp = 0.25;

struct MonitorOptions {
    Sampler workers;
    StreamKey key;
    int sweeps = 0;
};

// Samples a frozen model with asynchronous workers, and with block Gibbs chains for reference, from
// the same starts, and diagnoses both. Workers are left out unless all units are binary.
Report monitor(const std::shared_ptr<const RbmProblem>& frozen, const MonitorOptions& options,
               ThreadPool& pool);

FrameTypes monitorFrames();
// These frames, as those of other chains.
FrameTypes prefixedFrames(FrameTypes frames, const char* prefix, const char* whose);

}  // namespace tempera
