#include "kinds/rbm/training/own_chains.h"

#include <fmt/format.h>

#include "kinds/rbm/workers/monitor.h"
#include "mcmc/diagnostics/analysis.h"

namespace tempera {
namespace {

constexpr int kOwnChainsTraced = 4;

// The model has moved under the chains, so that even perfect ones differ from its present law.
constexpr double kLearningLimit = 0.25;

struct FreeEnergies {
    Mean mean;
    double sd = 0;
};

FreeEnergies freeEnergiesOf(const RbmProblem& frozen, const BitMatrix& states) {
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

// Takes out the straight line that all chains share, which is learning and not slow mixing, and
// returns how far that line rises from the middle to the end.
double removeCommonTrend(Draws& chains) {
    const double middle = (static_cast<double>(chains.front().size()) - 1) / 2;
    double products = 0;
    double squares = 0;
    for (const auto& chain : chains) {
        for (double time = -middle; const double draw : chain) {
            products += time * (draw - chain.front());
            squares += time * time;
            ++time;
        }
    }
    const double slope = squares > 0 ? products / squares : 0;
    for (auto& chain : chains) {
        for (double time = -middle; double& draw : chain) draw -= slope * time++;
    }
    return slope * middle;
}

Tensor<float> ownTraceFrame(const std::vector<Draws>& traced, const OwnDraws& draws) {
    const int length = draws.recent.front().rows();
    History<float> history(length, {std::ssize(traced), std::ssize(draws.recent)});
    for (int draw = 0; draw < length; ++draw) {
        auto value = history.next().begin();
        for (const Draws& chains : traced) {
            for (const auto& chain : chains) *value++ = static_cast<float>(chain[draw]);
        }
    }
    return traceFrameOf(history, length, static_cast<double>(draws.spacing),
                        static_cast<double>(draws.age));
}

std::optional<Verdict> doubtFromGap(const Mean& gap, double spread) {
    if (!(std::abs(gap.value) > std::max(spread / 4 + gap.standardError, 4 * gap.standardError)))
        return std::nullopt;
    return Verdict{Verdict::NotMixed,
                   fmt::format("their free energy is {:.1f} nats {} that of fresh chains",
                               std::abs(gap.value), gap.value > 0 ? "above" : "below")};
}

}  // namespace

OwnChainRecorder::OwnChainRecorder(const Trainer& trainer, Step recordEvery)
    : pixels_(trainer.model().visible()),
      capacity_(std::clamp(4'000'000 / pixels_, 200, 1000)),
      spacing_(std::max<Step>(1, 4 * recordEvery / capacity_)) {
    startAfresh(trainer);
}

void OwnChainRecorder::startAfresh(const Trainer& trainer) {
    states_ = {capacity_,
               {std::min(kOwnChainsTraced, trainer.sampler().options().chains),
                std::ssize(trainer.sampler().chains().visible.row(0))}};
}

void OwnChainRecorder::observe(const Trainer& trainer) {
    if (trainer.step() % spacing_ != 0) return;
    const std::span<std::uint64_t> entry = states_.next();
    std::ranges::copy(trainer.sampler().chains().visible.words().first(entry.size()),
                      entry.begin());
}

OwnDraws OwnChainRecorder::draws(const Trainer& trainer) const {
    constexpr int kMostCompared = 256;
    const BitMatrix& visible = trainer.sampler().chains().visible;
    const Tensor<std::uint64_t> kept = states_.toTensor();
    const auto length =
        static_cast<int>(std::min<Step>(kept.extent(0), trainer.step() / 5 / spacing_));
    OwnDraws draws{
        .now = visible.slice({0, std::min(kMostCompared, trainer.sampler().options().chains)}),
        .spacing = spacing_,
        .age = length > 0 ? trainer.step() % spacing_ : 0,
        .doubt = trainer.options().method.doubt,
        .isTempered = trainer.sampler().ladder() != nullptr};
    for (int chain = 0; chain < kept.extent(1); ++chain) {
        BitMatrix& states = draws.recent.emplace_back(visible.slice({chain, chain + 1}));
        if (length > 0) states.clear(length, visible.columns());
        for (int draw = 0; draw < length; ++draw)
            states.setRow(draw, kept.row(kept.extent(0) - length + draw, chain));
    }
    return draws;
}

void OwnChainRecorder::archive(const Archive& archive) {
    if (archive.lacks("values")) return;
    states_.archive(archive);
    const int used = pixels_ % kWordBits;
    if (!archive.isRestoring() || used == 0) return;
    const Tensor<std::uint64_t> kept = states_.toTensor();
    for (auto end = kept.shape[2]; end <= std::ssize(kept.values); end += kept.shape[2])
        archive.require("values", kept.values[end - 1] >> used == 0);
}

Report judgeOwnChains(const RbmProblem& frozen, const OwnDraws& draws, const FreshChains& fresh,
                      ThreadPool& pool) {
    Evidence evidence{
        .variables = frozen.variables(),
        .doubt = draws.doubt,
        .isExactSampler = !draws.doubt,
        .remedies = {.fewDraws = "",
                     .slowMixing = draws.isTempered ? "add replicas, or lower the learning rate"
                                                    : "try tempering, or lower the learning rate",
                     .bias = "compare with PCD or tempering"}};
    TraceSample sample{.spread = std::vector<Draws>(evidence.variables.size())};
    for (const BitMatrix& chain : draws.recent) {
        for (std::size_t k = 0; auto& values : frozen.traceRows(chain))
            sample.spread[k++].push_back(std::move(values));
    }
    Report own;
    own.set(frames::kRecentTrace, ownTraceFrame(sample.spread, draws));
    evidence.errors = errorsFromLaws(evidence.variables, sample.spread, kLearningLimit);
    removeCommonTrend(sample.spread[RbmProblem::Projection]);
    removeCommonTrend(sample.spread[RbmProblem::PixelsOn]);
    const double rise = removeCommonTrend(sample.spread[RbmProblem::FreeEnergy]);

    // Many chains give the present mean at once. A few need their recent past, brought forward
    // along the trend, which doubles its error.
    constexpr int kManyChains = 16;
    const Diagnosis past = diagnose(sample.spread[RbmProblem::FreeEnergy]);
    const Mean energy = draws.now.rows() >= kManyChains ? freeEnergiesOf(frozen, draws.now).mean
                                                        : Mean{past.mean + rise, 2 * past.mcseMean};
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
    own.merge(analyse(sample, std::move(evidence), pool));
    report.merge(own, kOwnPrefix);
    return report;
}

FrameTypes ownChainFrames() {
    return prefixedFrames(joined({{frames::kRecentTrace}, analysisFrames()}), kOwnPrefix,
                          "the arm's own negative chains");
}

}  // namespace tempera
