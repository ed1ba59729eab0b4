#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/rbm/model/chains.h"
#include "kinds/rbm/model/model.h"
#include "mcmc/tempering/ladder.h"

namespace tempera {

struct SamplerOptions {
    std::string method = "pcd";
    int chains = 1;             // At beta = 1. CD needs one for each row of a batch.
    int sweeps = 1;             // In each update.
    bool averageSteps = false;  // The state after every sweep is a sample, not only the last.
    double fastRate = 0;
    double fastDecay = 0;
    std::vector<double> betas;      // Of parallel tempering, with `chains` replicas at each.
    std::vector<double> tripBetas;  // Of tempered transitions.
    bool baseRateHotEnd = false;
    std::int64_t tuningRound = 0;  // Zero leaves the betas as they are.
    SwapOrder swapOrder = SwapOrder::Alternating;
    GibbsOptions workers;
    bool roundsWeights = false;  // Only for a fixed model that the chains alone sample.

    bool operator==(const SamplerOptions&) const = default;
};

struct Tally {
    std::int64_t tried = 0;
    std::int64_t accepted = 0;
};

// Draws the samples that stand in for the model's distribution in the gradient.
class NegativePhase {
public:
    NegativePhase(const NegativePhase&) = delete;
    NegativePhase& operator=(const NegativePhase&) = delete;
    virtual ~NegativePhase() = default;

    // Visible states, a row each, valid until the next call.
    virtual const BitMatrix& sample(const Rbm& model, const BitMatrix& batch, ThreadPool& pool) = 0;

    // The model that the last samples were drawn under.
    virtual const Rbm& samplingModel(const Rbm& model) const { return model; }
    virtual bool learns() const { return false; }
    virtual void learn(const Parameters& /*gradient*/, ThreadPool& /*pool*/) {}
    // The model's own v h', h and v, if they are known: they then take the place of the samples.
    virtual const Parameters* exactStatistics() const { return nullptr; }
    virtual const Tally* trips() const { return nullptr; }  // Of tempered transitions.
    virtual const Ladder* ladder() const { return nullptr; }
    virtual void archive(const Archive& archive);

    // The pixels' log-odds at beta = 0.
    virtual void setHotEnd(const Matrix& logOdds) { chains_.setHotEnd(logOdds); }
    // The chains start at these rows, in turn.
    virtual void startAt(const Rbm& model, const BitMatrix& states);
    // Goes on from another sampler's chains, each from one at the nearest temperature.
    virtual void takeOver(const Rbm& model, const NegativePhase& previous);

    const SamplerOptions& options() const { return options_; }
    const Chains& chains() const { return chains_; }  // The first options().chains are cold.
    std::int64_t sweepsDone() const { return sweepsDone_; }

protected:
    NegativePhase(const Rbm& model, SamplerOptions options, StreamKey key);

    // Calls sweepOnce() for each of an update's sweeps over `rows`, and collects the cold states as
    // samples.
    template <class Sweep>
    const BitMatrix& collect(const Rbm& model, Range rows, const Sweep& sweepOnce) {
        samples_.clear(0, model.visible());
        for (int sweep = 1; sweep <= options_.sweeps; ++sweep) {
            sweepOnce();
            if (options_.averageSteps || sweep == options_.sweeps) {
                samples_.append(chains_.visible, {0, std::min(rows.end, options_.chains)});
            }
        }
        sweepsDone_ += std::int64_t{options_.sweeps} * rows.size();
        return samples_;
    }

    // The same with block Gibbs sweeps, and a call of afterSweep() after each.
    template <class AfterSweep>
    const BitMatrix& run(const Rbm& model, Range rows, ThreadPool& pool,
                         const AfterSweep& afterSweep) {
        return collect(model, rows, [&] {
            chains_.sweep(model, rows, pool);
            afterSweep();
        });
    }
    const BitMatrix& run(const Rbm& model, Range rows, ThreadPool& pool) {
        return run(model, rows, pool, [] {});
    }

    Chains& mutableChains() { return chains_; }
    void countSweeps(std::int64_t sweeps) { sweepsDone_ += sweeps; }

private:
    SamplerOptions options_;
    Chains chains_;
    BitMatrix samples_;
    std::int64_t sweepsDone_ = 0;
};

}  // namespace tempera
