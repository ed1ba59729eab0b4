#pragma once

#include "kinds/rbm/methods/method.h"

namespace tempera {

// The negative phase with no sampling error: a sum over all states of the smaller layer. Its chains
// are independent draws from the model, and are only for looking at.
class ExactPhase final : public NegativePhase {
public:
    static constexpr int kMostUnits = 16;

    explicit ExactPhase(const Start& start);
    const Parameters* exactStatistics() const override { return &statistics_; }
    void archive(const Archive& archive) override;

private:
    // Some states of the smaller layer.
    struct Block {
        UnitMatrix states;
        UnitMatrix statesByUnit;      // And a last row in which all are on.
        Matrix means;                 // Of the other layer, for each state; times its probability.
        Matrix sums;                  // Of the rows of `means` that each row of statesByUnit picks.
        std::vector<double> squares;  // Of real-valued units, likewise, summed over all its states.
    };

    void run(const Rbm& model, const UnitMatrix& batch, ThreadPool& pool) override;
    void weighStates(const Rbm& model, ThreadPool& pool);
    static void weighMeans(const Rbm& model, Block& block, std::span<const double> probabilities);
    void sumStatistics(const Rbm& model, ThreadPool& pool);
    void drawStates(const Rbm& model);

    bool overHidden_;
    int blockSize_;
    std::vector<Block> blocks_;
    std::vector<double> probabilities_;
    Parameters statistics_;
    Random draws_;
};

Method exactGradient(ChainOptions options);

}  // namespace tempera
