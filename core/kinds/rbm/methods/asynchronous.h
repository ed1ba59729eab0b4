#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

// Persistent chains whose units are shared out among asynchronous workers. A sweep is as many
// rounds as draw each unit once on average, and a chain's sample is its first worker's copy.
class AsyncPhase final : public NegativePhase {
public:
    AsyncPhase(const Rbm& model, const SamplerOptions& options, StreamKey key);

    const BitMatrix& sample(const Rbm& model, const BitMatrix& batch, ThreadPool& pool) override;
    void startAt(const Rbm& model, const BitMatrix& states) override;
    void takeOver(const Rbm& model, const NegativePhase& previous) override;
    void archive(const Archive& archive) override;

private:
    void startFromChains(const Rbm& model);

    StreamKey key_;
    std::vector<std::unique_ptr<GibbsChain>> teams_;
};

// Rounds in which the workers draw as many units as a sweep does.
int roundsPerSweep(const Target& target, const GibbsOptions& options);

}  // namespace tempera
