#include "kinds/gibbs/replay.h"

#include <numeric>

#include "kinds/gibbs/samplers/sampler_settings.h"
#include "mcmc/trace_tracks.h"
#include "system/input_error.h"

namespace tempera {

bool hasMeasuredDelays(const ArmRecording& arm) {
    return transportOf(arm.settingsAfter(arm.step)) != GibbsOptions::Simulated &&
           arm.frames.contains(tracks::kStaleness);
}

Experiment replayingDelays(const Run& run) {
    Experiment replay{.base = run.experiment.base, .arms = {}};
    replay.set("title", "Replayed delays");
    replay.set("description",
               "The simulator, with delays drawn from those that real workers measured.");
    replay.set("figure", "");
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        const ArmRecording& real = run.recording.arms[index];
        if (!hasMeasuredDelays(real)) continue;
        const Settings settings = real.settingsAfter(real.step);
        const auto counts = real.frames.at(tracks::kStaleness).back().value->as<double>();
        std::vector<double> shares(counts.begin(), counts.end());
        const double total = std::reduce(shares.begin(), shares.end());
        for (double& share : shares) share /= total;
        while (shares.size() > 1 && shares.back() == 0) shares.pop_back();

        Settings overrides = run.experiment.arms[index].overrides;
        for (const Change& change : real.changes) {
            if (change.step <= real.step)
                overrides = experimentSchema().overlaid(overrides, change.settings);
        }
        overrides = experimentSchema().overlaid(
            overrides, {{"sampler.transport", "simulated"},
                        {"sampler.workers", settings.at("sampler.workers")},
                        {"sampler.memory",
                         transportOf(settings) == GibbsOptions::Threads ? "shared" : "copies"},
                        {"sampler.lockstep", false},
                        {"sampler.slowdown", 1.0},
                        {"sampler.delay_shares", shares}});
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
