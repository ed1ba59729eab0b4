#pragma once

#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

// Parallel tempering (Desjardins and others 2010): replicas sweep at their own temperatures and
// swap with their neighbours. Hot ones cross between modes, and swaps bring their states down to
// beta = 1, where the samples are taken.
class ParallelTempering final : public NegativePhase {
public:
    ParallelTempering(const Rbm& model, const SamplerOptions& options, StreamKey key)
        : NegativePhase(model, options, key),
          ladder_(options.betas, options.chains, options.swapOrder, key, options.tuningRound) {}

    const BitMatrix& sample(const Rbm& model, const BitMatrix& /*batch*/,
                            ThreadPool& pool) override {
        Chains& replicas = mutableChains();
        return run(model, {0, replicas.size()}, pool, [&] {
            const bool respaced =
                ladder_.scan([&](int replica) { return replicas.energy(model, replica); },
                             [&](int colder, int hotter) { replicas.swapStates(colder, hotter); });
            if (respaced) takeBetasFromLadder();
        });
    }

    const Ladder* ladder() const override { return &ladder_; }

    void archive(const Archive& archive) override {
        NegativePhase::archive(archive);
        ladder_.archive(archive.section("ladder"));
        takeBetasFromLadder();
    }

private:
    void takeBetasFromLadder() {
        for (int replica = 0; replica < ladder_.replicas(); ++replica)
            mutableChains().betas[replica] =
                static_cast<float>(ladder_.betas()[replica / options().chains]);
    }

    Ladder ladder_;
};

}  // namespace tempera
