#pragma once

#include "kinds/rbm/model/chains.h"
#include "mcmc/tempering/ladder.h"

namespace tempera {

// What the chains of every method have. Each keeps its further options to itself.
struct ChainOptions {
    int chains = 1;                  // At each beta. CD needs one for each row of a batch.
    int sweeps = 1;                  // In each update: the k of CD-k and PCD-k.
    bool averageSteps = false;       // The state after every sweep is a sample, not only the last.
    std::vector<double> betas{1.0};  // At which chains stay.
    bool baseRateHotEnd = false;     // At beta = 0, units are independent, and as in the data.
    bool roundsWeights = false;      // To 16 bits, if the model gains from it.

    bool operator==(const ChainOptions&) const = default;
};

struct Tally {
    std::int64_t tried = 0;
    std::int64_t accepted = 0;
};

// Draws the samples that stand in for the model's distribution in the gradient.
class NegativePhase {
public:
    struct Start {
        const Rbm& model;
        const Examples& data;
        const ChainOptions& options;
        StreamKey key;
    };

    explicit NegativePhase(const Start& start);
    NegativePhase(const NegativePhase&) = delete;
    NegativePhase& operator=(const NegativePhase&) = delete;
    virtual ~NegativePhase() = default;

    // Visible states, a row each, valid until the next call.
    const UnitMatrix& sample(const Rbm& model, const UnitMatrix& batch, ThreadPool& pool) {
        samples_.clear(0, model.visible(), model.layer().reals());
        run(model, batch, pool);
        return samples_;
    }
    const UnitMatrix& samples() const { return samples_; }

    // The model that the last samples were drawn under.
    virtual const Rbm& samplingModel(const Rbm& model) const { return model; }
    // Whether it has parameters of its own, which follow the gradient even while the model stays.
    virtual bool learns() const { return false; }
    virtual void learn(const Parameters& /*gradient*/, ThreadPool& /*pool*/) {}
    // The model's own v h', h, v and v^2, if they are known: they then take the place of the
    // samples.
    virtual const Parameters* exactStatistics() const { return nullptr; }

    // For recorders: its swaps, and its proposals that are accepted or rejected as a whole.
    virtual const Ladder* ladder() const { return nullptr; }
    virtual const Tally* trips() const { return nullptr; }
    virtual void showTo(ChainObserver& observer) { chains_.observer = &observer; }

    // The chains start at these rows, in turn.
    virtual void startAt(const Rbm& model, const UnitMatrix& states);
    // Goes on from another sampler's chains, each from one at the nearest temperature.
    virtual void takeOver(const Rbm& model, const NegativePhase& previous);
    virtual void archive(const Archive& archive);

    const ChainOptions& options() const { return options_; }
    const Chains& chains() const { return chains_; }  // The first options().chains are cold.
    std::int64_t sweepsDone() const { return sweepsDone_; }

protected:
    // The method's loop for one update: k() sweeps, each of which ends with keepSamples().
    virtual void run(const Rbm& model, const UnitMatrix& batch, ThreadPool& pool) = 0;
    int k() const { return options_.sweeps; }
    // Counts a sweep of these rows, and keeps the cold ones if that sweep gives samples.
    void keepSamples(int sweep, Range rows);

    Chains chains_;
    std::int64_t sweepsDone_ = 0;

private:
    ChainOptions options_;
    UnitMatrix samples_;
};

}  // namespace tempera
