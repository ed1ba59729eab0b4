
#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/mcmc/trace_view.h"
#include "settings/settings.h"

namespace tempera {
namespace {

// Over the recorded intervals since the last change, and since the burn-in once that is over.
double modeChangesPerStep(const Traced& traced) {
    const Series* changes = traced.arm().findSeries(series::kModeChanges);
    const Step now = traced.now();
    const Step burnIn = traced.arm().settings[kSampleBurnIn];
    const Step since = std::max(traced.lastChange(), now > burnIn ? burnIn : 0);
    double sum = 0;
    double steps = 0;
    for (int index = 1; changes && index < changes->countUpTo(now); ++index) {
        const auto& [step, value] = (*changes)[index];
        if (step <= since) continue;
        const auto length = static_cast<double>(step - (*changes)[index - 1].step);
        sum += value * length;
        steps += length;
    }
    return sum / steps;
}

Figure drawSamplers(const Scene& scene, const Settings& /*view*/) {
    Table table{.header = {{"Sampler"}, {"Sweeps"}, {"Changes"}, {"R-hat"}, {"ESS"}, {"Verdict"}}};
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const std::optional<Verdict> verdict = traced.verdict();
        if (!verdict) continue;
        const ArmRecording& arm = traced.arm();
        table.rows.push_back({{.text = qText(arm.name), .ink = traced.ink()},
                              numberCell(arm.clockAt(traced.now()).sweeps, 0),
                              numberCell(1000 * modeChangesPerStep(traced), 1),
                              numberCell(traced.value(series::kRhat), 2),
                              numberCell(traced.value(series::kEssBulk), 0),
                              {.text = qText(verdict->words()), .ink = inkOf(verdict->level)}});
    }
    if (table.rows.empty()) return nothingYet();
    return {.blocks = {{.content = std::move(table)}},
            .note = "Sweeps are of all replicas. Changes are of mode, in 1,000 steps of a chain."};
}

}  // namespace

Panel samplersPanel() {
    return {.name = "samplers",
            .title = "The samplers compared",
            .help = "What each has cost, how often it changes mode, and whether its chains agree.",
            .draw = drawSamplers};
}

}  // namespace tempera
