#include "kinds/rbm/training/own_chains.h"

#include <fmt/format.h>

#include "kinds/rbm/workers/monitor.h"
#include "mcmc/diagnostics/analysis.h"

namespace tempera {
namespace {

constexpr int kOwnChainsTraced = 4;

struct FreeEnergies {
    Mean mean;
    double sd = 0;
};

FreeEnergies freeEnergiesOf(const RbmProblem& frozen, const UnitMatrix& states) {
    const Mean mean = meanOf(frozen.traceRows(states)[RbmProblem::FreeEnergy]);
    return {mean, mean.standardError * std::sqrt(states.rows())};
}

FreeEnergies freshFreeEnergies(const RbmProblem& frozen, const FreshChains& fresh,
                               ThreadPool& pool) {
    Chains chains(frozen.model(), std::vector(fresh.starts.rows(), 1.F), fresh.key);
    chains.visible = fresh.starts;
    for (int sweep = 0; sweep < fresh.sweeps; ++sweep)
        chains.sweep(frozen.model(), chains.all(), pool);
    return freeEnergiesOf(frozen, chains.visible);
}

Traces tracesOf(Trainer& trainer, int steps, const RbmProblem& frozen, ThreadPool& pool) {
    constexpr int kMostJudged = 2000;
    const int chains = std::min(kOwnChainsTraced, trainer.sampler().options().chains);
    Traces traces(static_cast<int>(frozen.variables().size()), chains, kMostJudged);
    for (int step = 0; step <= steps; ++step) {
        pool.throwIfCancelled();
        if (step > 0) trainer.update(pool);
        traces.add(frozen.observe(trainer.sampler().chains().visible.slice({0, chains})));
    }
    return traces;
}

std::optional<Verdict> doubtFromGap(const Mean& gap, double spread) {
    if (!(std::abs(gap.value) > std::max(spread / 4 + gap.standardError, 4 * gap.standardError)))
        return std::nullopt;
    return Verdict{Verdict::NotMixed,
                   fmt::format("their free energy is {:.1f} nats {} that of fresh chains",
                               std::abs(gap.value), gap.value > 0 ? "above" : "below")};
}

}  // namespace

const Key<int> kOwnSteps(
    {.key = "diagnostics.own_steps",
     .label = "Own chains' steps",
     .automatic = "16,000, falling to 200 for large models; 0 if no sweeps are watched",
     .most = 1e6,
     .unit = "steps",
     .help = "How long a copy of the arm's own negative chains goes on, on each frozen copy of the "
             "model, to be judged. Zero turns that off."});

Evidence evidenceOn(const Trainer& trainer, const RbmProblem& problem) {
    const std::optional<Verdict>& doubt = trainer.options().method.doubt;
    return {.variables = problem.variables(),
            .doubt = doubt,
            .isExactSampler = !doubt,
            .remedies = {.slowMixing = trainer.sampler().ladder()
                                           ? "add replicas, or make the hottest hotter"
                                           : "try parallel tempering",
                         .bias = "compare with parallel tempering"}};
}

Report judgeOwnChains(Trainer& copy, int steps, const RbmProblem& frozen, const FreshChains& fresh,
                      ThreadPool& pool) {
    constexpr int kManyChains = 16;
    const int chains = copy.sampler().options().chains;
    Mean energy = freeEnergiesOf(frozen, copy.sampler().chains().visible.slice({0, chains})).mean;
    const Traces traces = tracesOf(copy, steps, frozen, pool);
    const TraceSample sample = traces.sample(0);
    if (chains < kManyChains) {
        const Diagnosis overTime = diagnose(sample.spread[RbmProblem::FreeEnergy]);
        energy = {overTime.mean, std::fmax(overTime.mcseMean, 0)};
    }
    Evidence evidence = evidenceOn(copy, frozen);
    evidence.remedies.fewDraws = "give the own chains more steps";

    Report report;
    if (!std::isnan(frozen.exactFreeEnergy()))
        report.values[series::kOwnExactGap] = energy.value - frozen.exactFreeEnergy();
    if (fresh.sweeps > 0) {
        const FreeEnergies afresh = freshFreeEnergies(frozen, fresh, pool);
        const Mean gap{energy.value - afresh.mean.value,
                       std::hypot(energy.standardError, afresh.mean.standardError)};
        report.values[series::kOwnGap] = gap.value;
        report.values[series::kOwnGapError] = gap.standardError;
        if (const auto doubt = doubtFromGap(gap, afresh.sd)) evidence.doubt = doubt;
    }
    Report own = analyse(sample, std::move(evidence), pool);
    own.set(frames::kWholeTrace, traces.wholeFrame(1, 0));
    report.merge(own, kOwnPrefix);
    return report;
}

FrameTypes ownChainFrames() {
    return prefixedFrames(joined({{frames::kWholeTrace}, analysisFrames()}), kOwnPrefix,
                          "the arm's own negative chains on a frozen copy of the model");
}

}  // namespace tempera
