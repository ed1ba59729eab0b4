#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {
namespace {

std::vector<double> rungsOf(const SamplerOptions& options) {
    return options.betas.empty() ? std::vector{1.0} : options.betas;
}

std::vector<float> betaOfEachChain(const SamplerOptions& options) {
    std::vector<float> betas;
    for (const double beta : rungsOf(options)) {
        betas.insert(betas.end(), options.chains, static_cast<float>(beta));
    }
    return betas;
}

}  // namespace

NegativePhase::NegativePhase(const Rbm& model, SamplerOptions options, StreamKey key)
    : options_(std::move(options)), chains_(model, betaOfEachChain(options_), key) {
    if (options_.roundsWeights) chains_.roundWeightsOf(model);
}

void NegativePhase::startAt(const Rbm& model, const BitMatrix& states) {
    for (int row = 0; row < chains_.size(); ++row)
        chains_.visible.setRow(row, states.row(row % states.rows()));
    chains_.drawHidden(model, {0, chains_.size()});
}

void NegativePhase::takeOver(const Rbm& /*model*/, const NegativePhase& previous) {
    const std::vector<double> oldBetas =
        previous.ladder() ? previous.ladder()->betas() : std::vector{1.0};
    const int oldChains = previous.options_.chains;
    for (int row = 0; row < chains_.size(); ++row) {
        const auto gap = [&](double beta) { return std::abs(beta - chains_.betas[row]); };
        const auto rung =
            static_cast<int>(std::ranges::min_element(oldBetas, {}, gap) - oldBetas.begin());
        chains_.copyState(row, previous.chains_,
                          rung * oldChains + row % options_.chains % oldChains);
    }
    sweepsDone_ = previous.sweepsDone_;
}

void NegativePhase::archive(const Archive& archive) {
    chains_.archive(archive.section("chains"));
    archive.counter("sweeps", sweepsDone_);
}

}  // namespace tempera
