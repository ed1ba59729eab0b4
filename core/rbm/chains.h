#pragma once

#include <vector>

#include "numeric/random.h"
#include "rbm/model.h"

namespace tempera {

// Gibbs chains on one RBM, a row each, with their own temperatures and random streams.
class Chains {
public:
    // Starts every unit by a fair coin. Row r draws from the stream `key` with index r.
    Chains(const Rbm& model, std::vector<float> rowBetas, StreamKey key);

    int size() const { return visible.rows(); }

    // Draws h given v, then v given h.
    void sweep(const Rbm& model, Range rows, Workers& workers);

    // E(v, h) of a row, valid from its last sweep until its state or the model changes.
    double energy(const Rbm& model, int row) const;

    // Temperatures and streams stay with their rows.
    void swapStates(int first, int second);
    void copyState(int row, const Chains& source, int sourceRow);

    void archive(const Archive& archive);

    BitMatrix visible;
    BitMatrix hidden;
    std::vector<float> betas;

private:
    std::vector<LaneRandom> streams_;
    Matrix hiddenInput_;
    Matrix visibleInput_;
};

}  // namespace tempera
