

#include "kinds/gibbs/replay.h"

#include <numeric>

#include "kinds/gibbs/samplers/asynchronous_settings.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/transports/delays.h"
#include "kinds/gibbs/transports/staleness.h"
#include "record/run_keys.h"

namespace tempera {

bool hasMeasuredDelays(const ArmRecording& arm) {
    return transportOf(arm.settingsAfter(arm.step)) != Transport::Simulated &&
           arm.findFrames(frames::kStaleness) != nullptr;
}

Experiment replayingDelays(const Run& run) {
    Experiment replay{.base = run.experiment.base, .arms = {}};
    replay.set(kTitle, "Replayed delays");
    replay.set(kDescription,
               "The simulator, with delays drawn from those that real workers measured.");
    replay.set(kFigure, "");
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        const ArmRecording& real = run.recording.arms[index];
        if (!hasMeasuredDelays(real)) continue;
        const Settings settings = real.settingsAfter(real.step);
        const auto counts = real.frameAt(frames::kStaleness, kLatest)->values;
        std::vector<double> shares(counts.begin(), counts.end());
        const double total = std::reduce(shares.begin(), shares.end());
        for (double& share : shares) share /= total;
        while (shares.size() > 1 && shares.back() == 0) shares.pop_back();

        Settings overrides = run.experiment.arms[index].overrides;
        for (const Change& change : real.changes) {
            if (change.step <= real.step)
                overrides = experimentSchema().overlaid(overrides, change.settings);
        }
        const bool onThreads = transportOf(settings) == Transport::Threads;
        overrides.merge({{kTransport, Transport::Simulated},
                         {kWorkers, settings[kWorkers]},
                         {kWorkerMemory, onThreads ? WorkerMemory::Shared : WorkerMemory::Copies},
                         {kLockstep, false},
                         {kSlowdown, 1},
                         {kDelayShares, shares}});
        replay.addArm({real.name == "main" ? "replay" : real.name, overrides, {}});
    }
    if (replay.arms.empty()) {
        refuse(
            "no delays have been measured: that takes asynchronous workers with sampler.transport "
            "\"threads\" or \"mpi\"");
    }
    return replay;
}

}  // namespace tempera
