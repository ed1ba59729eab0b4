#pragma once

#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

// CD-k (Hinton 2002): chains start afresh at the data in every update, so they never see what the
// model believes far from it.
class ContrastiveDivergence final : public NegativePhase {
public:
    ContrastiveDivergence(const Rbm& model, const SamplerOptions& options, StreamKey key)
        : NegativePhase(model, options, key) {}

    const BitMatrix& sample(const Rbm& model, const BitMatrix& batch, ThreadPool& pool) override {
        for (int row = 0; row < batch.rows(); ++row) {
            mutableChains().visible.setRow(row, batch.row(row));
        }
        return run(model, batch.allRows(), pool);
    }
};

}  // namespace tempera
