#include "kinds/rbm/workers/monitor.h"

#include <fmt/format.h>

#include "kinds/gibbs/traced_chains.h"
#include "kinds/rbm/model/chains.h"
#include "mcmc/diagnostics/analysis.h"

namespace tempera {
namespace {

// These chains are a side test: nothing that the user asked for needs mending.
const Remedies kNoRemedies{.fewDraws = ""};

Report byWorkers(const std::shared_ptr<const RbmProblem>& problem, int chains,
                 const MonitorOptions& options, ThreadPool& pool) {
    const Step rounds = options.workers.roundsPerSweep(problem->target());
    TracedChains traced(problem,
                        {options.workers, options.key, chains, rounds, options.sweeps + 1});
    while (traced.round() < rounds * options.sweeps) traced.advance(pool);
    Report report = traced.report(rounds);
    report.frames.erase(frames::kRecentTrace.name);
    report.frames.erase(frames::kStates.name);
    report.merge(traced.diagnosis(kMonitorWarmUp, report.values, kNoRemedies)(pool));
    report.values.erase(series::kEssPerSweep);
    report.values.erase(series::kEssPerStep);
    return report;
}

Report byBlockGibbs(const RbmProblem& problem, const UnitMatrix& starts,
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
    const TraceSample sample = traces.sample(kMonitorWarmUp);
    Report report = analyse(sample, {.variables = variables, .remedies = kNoRemedies}, pool);
    report.set(frames::kWholeTrace, traces.wholeFrame(1, 0));
    return report;
}

}  // namespace

const Key<int> kMonitorSweeps(
    {.key = "diagnostics.sweeps",
     .label = "Sweeps watched",
     .automatic = "1,000, falling to 200 for large models",
     .most = 1e5,
     .unit = "sweeps",
     .help = "How long the workers and the reference chains sample each frozen copy of the "
             "model. Zero turns them off."});

FrameTypes prefixedFrames(FrameTypes frames, const char* prefix, const char* whose) {
    for (FrameType& frame : frames) {
        frame.meaning = fmt::format("Like `{}`, for {}.", frame.name, whose);
        frame.name.insert(0, prefix);
    }
    return frames;
}

FrameTypes monitorFrames() {
    return joined({TracedChains::frameTypes(),
                   prefixedFrames(joined({{frames::kWholeTrace}, analysisFrames()}),
                                  kReferencePrefix, "the block Gibbs chains beside the workers")});
}

Report monitor(const std::shared_ptr<const RbmProblem>& frozen, const MonitorOptions& options,
               ThreadPool& pool) {
    const UnitMatrix& starts = frozen->space().starts;
    Report report = frozen->model().layer().isBinary()
                        ? byWorkers(frozen, starts.rows(), options, pool)
                        : Report();
    report.merge(byBlockGibbs(*frozen, starts, options, pool), kReferencePrefix);
    return report;
}

}  // namespace tempera
