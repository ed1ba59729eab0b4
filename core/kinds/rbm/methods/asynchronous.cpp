#include "kinds/rbm/methods/asynchronous.h"

#include "kinds/rbm/workers/rbm_target.h"

namespace tempera {

int roundsPerSweep(const Target& target, const GibbsOptions& options) {
    if (options.method == GibbsOptions::Synchronous) return 1;
    return divideRoundingUp(target.blocks(), options.workers);
}

AsyncPhase::AsyncPhase(const Rbm& model, const SamplerOptions& options, StreamKey key)
    : NegativePhase(model, options, key), key_{key.seed, Purpose::Workers, 0, key.generation} {
    startFromChains(model);
}

void AsyncPhase::startFromChains(const Rbm& model) {
    const RbmTarget target(model);
    teams_.clear();
    StreamKey key = key_;
    for (int row = 0; row < chains().size(); ++row, ++key.index) {
        teams_.push_back(makeGibbsChain(target, options().workers,
                                        {jointState(chains().visible, chains().hidden, row), key}));
    }
}

void AsyncPhase::startAt(const Rbm& model, const BitMatrix& states) {
    NegativePhase::startAt(model, states);
    startFromChains(model);
}

void AsyncPhase::takeOver(const Rbm& model, const NegativePhase& previous) {
    NegativePhase::takeOver(model, previous);
    startFromChains(model);
}

const BitMatrix& AsyncPhase::sample(const Rbm& model, const BitMatrix& /*batch*/,
                                    ThreadPool& pool) {
    const RbmTarget target(model);
    const int rounds = roundsPerSweep(target, options().workers);
    const auto sweep = [&](Range part) {
        WorkerLog unused;
        for (int row = part.begin; row < part.end; ++row) {
            for (int round = 0; round < rounds; ++round) teams_[row]->advance(target, unused);
            splitState(teams_[row]->state(), mutableChains().visible, mutableChains().hidden, row);
        }
    };
    const Range rows{0, chains().size()};
    // A unit drawn alone costs about ten times its share of a vectorised sweep.
    return collect(model, rows, [&] { pool.forRows(rows, 20 * model.weightCount(), sweep); });
}

void AsyncPhase::archive(const Archive& archive) {
    NegativePhase::archive(archive);
    for (std::size_t row = 0; row < teams_.size(); ++row) {
        teams_[row]->archive(archive.section("workers/" + std::to_string(row)));
    }
}

}  // namespace tempera
