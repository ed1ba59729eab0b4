#include "kinds/rbm/workers/monitor.h"

#include "kinds/rbm/methods/asynchronous.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/trace_tracks.h"

namespace tempera {
namespace {

Report byWorkers(const std::shared_ptr<const RbmStudy>& study, int chains,
                 const MonitorOptions& options, Workers& workers) {
    const Step rounds = roundsPerSweep(study->target(), options.workers);
    Ensemble ensemble(study, {options.workers, options.key, chains, rounds, options.sweeps + 1});
    while (ensemble.round() < rounds * options.sweeps) ensemble.advance(workers);
    Report report = ensemble.report(rounds);
    for (const char* unused : {tracks::kRecentTrace, tracks::kStates}) report.frames.erase(unused);
    mergeInto(report, analyse(ensemble.traces().sample(kMonitorWarmUp),
                              ensemble.evidence(report.values), workers));
    return report;
}

Report byBlockGibbs(const RbmStudy& study, const BitMatrix& starts, const MonitorOptions& options,
                    Workers& workers) {
    const std::vector<Variable> variables = study.variables();
    StreamKey key = options.key;
    key.generation = ~key.generation;
    Chains chains(study.model(), std::vector(starts.rows(), 1.F), key);
    QuickRandom random({key.seed, Purpose::Starts, 0, options.key.generation});
    for (int row = 0; row < chains.size(); ++row)
        splitState(study.start(row, random), chains.visible, chains.hidden, row);

    Traces traces(static_cast<int>(variables.size()), chains.size(), options.sweeps + 1);
    std::vector<float> observation(variables.size() * chains.size());
    for (int sweep = 0; sweep <= options.sweeps; ++sweep) {
        if (sweep > 0) chains.sweep(study.model(), {0, chains.size()}, workers);
        for (int row = 0; row < chains.size(); ++row) {
            traceInto(observation, row, chains.size(), study,
                      jointState(chains.visible, chains.hidden, row));
        }
        traces.add(observation);
    }
    Report report = analyse(traces.sample(kMonitorWarmUp), {.variables = variables}, workers);
    report.frames[tracks::kWholeTrace] = traces.wholeFrame(1, 0);
    return report;
}

}  // namespace

Report monitor(Parameters frozen, const Imagery& imagery, const MonitorOptions& options,
               Workers& workers) {
    const auto study = std::make_shared<const RbmStudy>(std::move(frozen), imagery);
    Report report = byWorkers(study, imagery.starts.rows(), options, workers);
    mergeInto(report, byBlockGibbs(*study, imagery.starts, options, workers),
              tracks::kReferencePrefix);
    return report;
}

}  // namespace tempera
