#pragma once

#include "kinds/rbm/methods/negative_phase.h"
#include "kinds/rbm/model/annealed_chains.h"

namespace tempera {

// Tempered transitions (Neal 1996): a chain is heated through the betas and cooled again, and the
// whole trip is accepted or rejected. With h summed out, a sweep is its own reverse, so the way
// down mirrors the way up. A plain sweep follows, so that a chain moves even if its trips fail.
class TemperedTransitions final : public NegativePhase {
public:
    TemperedTransitions(const Rbm& model, const SamplerOptions& options, StreamKey key);

    const BitMatrix& sample(const Rbm& model, const BitMatrix& batch, ThreadPool& pool) override;
    const Tally* trips() const override { return &trips_; }
    void setHotEnd(const Matrix& logOdds) override { travellers_.setHotEnd(logOdds); }
    void archive(const Archive& archive) override;

private:
    void travel(Range rows, const ThreadPool& pool);
    void acceptOrReject();

    AnnealedChains travellers_;
    std::vector<double> logRatios_;
    Random coins_;
    Tally trips_;
};

}  // namespace tempera
