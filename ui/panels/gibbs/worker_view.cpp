#include "panels/gibbs/worker_view.h"

#include "kinds/gibbs/gibbs_kind.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/gibbs/traced_chains.h"
#include "kinds/gibbs/transports/delays.h"
#include "panels/common/arm_view.h"

namespace tempera {
namespace {

QString workersInWords(const Traced& traced) {
    const QString who = capitalised(qText(workersOf(traced).inWords()));
    const QString arm = qText(traced.arm().name);
    return traced.isOnlyArm() || who.contains(arm, Qt::CaseInsensitive) ? who
                                                                        : who + " (" + arm + ')';
}

}  // namespace

Sampler workersOf(const Traced& traced) {
    const auto trace = traced.frame(frames::kWholeTrace);
    return traced.traits().workers->sampler(
        settingsAt(traced.arm(), trace ? trace->step : traced.now()), traced.arm().data);
}

Sampler workersOnTarget(const Settings& settings, const DataSummary& target) {
    return samplerOf(settings, blocksIn(settings, target));
}

bool timesItsReads(const Settings& settings) {
    return samplerTypeOf(settings).timing == GibbsOptions::Asynchronous &&
           (transportOf(settings) != Transport::Simulated || settings.has(kDelayShares));
}

ChainTraits workerChains(const ArmRecording& arm) {
    static constexpr WorkerTraits kTraits{.sampler = workersOnTarget};
    const Settings& settings = arm.settings;
    return {.subject = workersInWords,
            .stepsTitle = "Rounds",
            .mixingNote = "From at most " + qCounted(settings[kDrawsJudged], "draw") +
                          " a chain, evenly spread, less the first tenth.",
            .spacing = settings.find(kTraceSpacing).value_or(1),
            .workerTrace = &frames::kWorkerTrace,
            .workers = &kTraits};
}

}  // namespace tempera
