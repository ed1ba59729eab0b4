#pragma once

#include <optional>

#include "kinds/rbm/model/chains.h"
#include "mcmc/tempering/ladder.h"

namespace tempera {

// Plain chains cannot cross between the clusters of narrow Gaussian units, and get their weights
// wrong. For a small table, ladders cost little.
inline bool wantsLadders(int visible, int reals) {
    return reals > 0 && visible <= 100;
}

// Gibbs chains, a row each, whose known visible units stay as they are. The others are then drawn
// from their distribution given those. With several replicas, each is the cold end of a ladder.
class ClampedChains {
public:
    static constexpr int kUsualReplicas = 8;
    static constexpr double kHottest =
        0.02;  // Barriers between clusters can be a hundred nats high.

    // A level is NaN where it is not known. The model must outlive the chains.
    ClampedChains(const Rbm& model, const Matrix& levels, StreamKey key, int replicas = 1);

    // `warming` multiplies every beta.
    void sweep(ThreadPool& pool, float warming = 1);
    // From noise to beta = 1, so that a chain does not stay in the first mode that it meets.
    void cool(int sweeps, ThreadPool& pool);

    UnitMatrix states() const { return chains_.visible.slice(levels_.allRows()); }
    // The known levels, and elsewhere the means given the last hidden states.
    Matrix means() const;

private:
    void clamp();

    const Rbm* model_;
    Matrix levels_;
    std::vector<double> betas_;
    std::optional<Ladder> ladder_;
    Chains chains_;
    UnitMatrix known_;  // Of the bits.
    UnitMatrix on_;
    bool hasSwept_ = false;
};

}  // namespace tempera
