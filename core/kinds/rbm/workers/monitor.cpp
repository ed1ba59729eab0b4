#include "kinds/rbm/workers/monitor.h"

#include <fmt/format.h>

#include "kinds/gibbs/traced_chains.h"
#include "kinds/rbm/model/chains.h"
#include "mcmc/diagnostics/analysis.h"

namespace tempera {
namespace {

Report byWorkers(const std::shared_ptr<const RbmProblem>& problem, int chains,
                 const MonitorOptions& options, ThreadPool& pool) {
    const Step rounds = options.workers.roundsPerSweep(problem->target());
    TracedChains traced(problem,
                        {options.workers, options.key, chains, rounds, options.sweeps + 1});
    while (traced.round() < rounds * options.sweeps) traced.advance(pool);
    Report report = traced.report(rounds);
    report.frames.erase(frames::kRecentTrace.name);
    report.frames.erase(frames::kStates.name);
    report.merge(
        analyse(traced.traces().sample(kMonitorWarmUp), traced.evidence(report.values), pool));
    return report;
}

Report byBlockGibbs(const RbmProblem& problem, const BitMatrix& starts,
                    const MonitorOptions& options, ThreadPool& pool) {
    const std::vector<Variable> variables = problem.variables();
    StreamKey key = options.key;
    key.generation = ~key.generation;
    Chains chains(problem.model(), std::vector(starts.rows(), 1.F), key);
    QuickRandom random({key.seed, Purpose::Starts, 0, options.key.generation});
    for (int row = 0; row < chains.size(); ++row)
        splitState(problem.start(row, random), chains.visible, chains.hidden, row);

    Traces traces(static_cast<int>(variables.size()), chains.size(), options.sweeps + 1);
    std::vector<float> observation(variables.size() * chains.size());
    for (int sweep = 0; sweep <= options.sweeps; ++sweep) {
        if (sweep > 0) chains.sweep(problem.model(), {0, chains.size()}, pool);
        for (int row = 0; row < chains.size(); ++row) {
            traceInto(observation, row, chains.size(), problem,
                      jointState(chains.visible, chains.hidden, row));
        }
        traces.add(observation);
    }
    Report report = analyse(traces.sample(kMonitorWarmUp), {.variables = variables}, pool);
    report.set(frames::kWholeTrace, traces.wholeFrame(1, 0));
    return report;
}

}  // namespace

const Key<int> kMonitorSweeps(
    {.key = "diagnostics.sweeps",
     .label = "Sweeps watched",
     .automatic = "300, or 30 for over 100 units",
     .most = 1e5,
     .unit = "sweeps",
     .help = "How long the workers and the reference chains sample each frozen copy of the "
             "model. Zero turns them off."});

FrameTypes monitorFrames() {
    FrameTypes reference = joined({{frames::kWholeTrace}, analysisFrames()});
    for (FrameType& frame : reference) {
        frame.meaning =
            fmt::format("Like `{}`, for the block Gibbs chains beside the workers.", frame.name);
        frame.name.insert(0, kReferencePrefix);
    }
    return joined({TracedChains::frameTypes(), reference});
}

Report monitor(Parameters frozen, const VisibleSpace& space, const MonitorOptions& options,
               ThreadPool& pool) {
    const auto problem = std::make_shared<const RbmProblem>(std::move(frozen), space);
    Report report = byWorkers(problem, space.starts.rows(), options, pool);
    report.merge(byBlockGibbs(*problem, space.starts, options, pool), kReferencePrefix);
    return report;
}

}  // namespace tempera
