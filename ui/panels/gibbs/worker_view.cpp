#include "panels/gibbs/worker_view.h"

#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/target_settings.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/mcmc/trace_view.h"

namespace tempera {
namespace {

QString workersInWords(const Traced& traced) {
    const QString who = capitalised(qText(samplerInWords(workersOf(traced))));
    const QString arm = qText(traced.arm().name);
    return traced.isOnlyArm() || who.contains(arm, Qt::CaseInsensitive) ? who
                                                                        : who + " (" + arm + ')';
}

}  // namespace

GibbsOptions workersOf(const Traced& traced) {
    const Frames::Entry* trace = traced.frame(tracks::kWholeTrace);
    return traced.traits().workers->options(
        settingsAt(traced.arm(), trace ? trace->step : traced.now()), traced.arm().data);
}

GibbsOptions workersOnTarget(const Settings& settings, const DataSummary& target) {
    return gibbsOptions(settings, blocksIn(settings, target));
}

bool timesItsReads(const Settings& settings) {
    return settings.text("sampler.method").starts_with("async") &&
           (transportOf(settings) != GibbsOptions::Simulated ||
            settings.has("sampler.delay_shares"));
}

ChainTraits workerChains(const ArmRecording& arm) {
    static constexpr WorkerTraits kWorkers{.options = workersOnTarget};
    const Settings& settings = arm.settings;
    return {.subject = workersInWords,
            .stepsTitle = "Rounds",
            .mixingNote = "From at most " +
                          qCounted(settings.integer("diagnostics.draws"), "draw") +
                          " a chain, evenly spread, less the first tenth.",
            .spacing =
                settings.has("diagnostics.spacing") ? settings.integer("diagnostics.spacing") : 1,
            .tracesWorkers = true,
            .workers = &kWorkers};
}

}  // namespace tempera
