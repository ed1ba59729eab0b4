#include "kinds/rbm/workers/monitor.h"

#include "kinds/rbm/methods/asynchronous.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/trace_tracks.h"

namespace tempera {
namespace {

Report byWorkers(const std::shared_ptr<const RbmProblem>& problem, int chains,
                 const MonitorOptions& options, ThreadPool& pool) {
    const Step rounds = roundsPerSweep(problem->target(), options.workers);
    TracedChains traced(problem,
                        {options.workers, options.key, chains, rounds, options.sweeps + 1});
    while (traced.round() < rounds * options.sweeps) traced.advance(pool);
    Report report = traced.report(rounds);
    for (const char* unused : {tracks::kRecentTrace, tracks::kStates}) report.frames.erase(unused);
    mergeInto(report, analyse(traced.traces().sample(kMonitorWarmUp),
                              traced.evidence(report.values), pool));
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
    report.frames[tracks::kWholeTrace] = traces.wholeFrame(1, 0);
    return report;
}

}  // namespace

Report monitor(Parameters frozen, const VisibleSpace& space, const MonitorOptions& options,
               ThreadPool& pool) {
    const auto problem = std::make_shared<const RbmProblem>(std::move(frozen), space);
    Report report = byWorkers(problem, space.starts.rows(), options, pool);
    mergeInto(report, byBlockGibbs(*problem, space.starts, options, pool),
              tracks::kReferencePrefix);
    return report;
}

}  // namespace tempera
