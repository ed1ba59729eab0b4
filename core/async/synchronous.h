#pragma once

#include "async/gibbs.h"

namespace tempera {

// In a round, each worker sweeps its own blocks some times against frozen values of the others';
// then all exchange. With a worker for each coordinate this is Jacobi sampling.
class SynchronousGibbs final : public GibbsChain {
public:
    SynchronousGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : GibbsChain(target, options, start, 1) {}

private:
    void playRound(const Target& target, Witness& witness) override {
        working_ = next_ = state();
        for (int worker = 0; worker < options().workers; ++worker) {
            for (int sweep = 0; sweep < options().innerSweeps; ++sweep) {
                for (const int block : blocksOf(worker)) {
                    put(target, block, propose(target, working_, block).values, working_);
                }
            }
            for (const int block : blocksOf(worker)) {
                const auto [first, end] = target.coordinates(block);
                for (int i = first; i < end; ++i) std::swap(working_[i], next_[i]);
            }
        }
        std::swap(mutableCopy(), next_);
        if (witness.keepsEvents()) noteRound(witness);
    }

    // A worker's sweeps show as one update, and only the first few workers as exchanging.
    void noteRound(Witness& witness) const {
        const int shown = std::min(options().workers, 8);
        const double start = inRounds(firstStepOfRound());
        for (int worker = 0; worker < shown; ++worker) {
            witness.note({WorkerEvent::Update, start, worker, blocksOf(worker).front()});
        }
        for (int receiver = 0; receiver < shown; ++receiver) {
            for (int sender = 0; sender < shown; ++sender) {
                if (sender == receiver) continue;
                witness.note({WorkerEvent::Taken, start + 1, receiver, blocksOf(sender).front(),
                              start, sender});
            }
        }
    }

    Point working_;
    Point next_;
};

}  // namespace tempera
