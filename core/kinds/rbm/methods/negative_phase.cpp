#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {
namespace {

std::vector<float> betaOfEachChain(const ChainOptions& options) {
    std::vector<float> betas;
    for (const double beta : options.betas) {
        betas.insert(betas.end(), options.chains, static_cast<float>(beta));
    }
    return betas;
}

}  // namespace

NegativePhase::NegativePhase(const Start& start)
    : chains_(start.model, betaOfEachChain(start.options), start.key), options_(start.options) {}

void NegativePhase::keepSamples(int sweep, Range rows) {
    sweepsDone_ += rows.size();
    if (options_.averageSteps || sweep + 1 == k())
        samples_.append(chains_.visible, {0, std::min(rows.end, options_.chains)});
}

void NegativePhase::startAt(const Rbm& model, const UnitMatrix& states) {
    for (int row = 0; row < chains_.size(); ++row)
        chains_.visible.setRow(row, states[row % states.rows()]);
    chains_.drawHidden(model, chains_.all());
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
