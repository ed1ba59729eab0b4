#pragma once

#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

// PCD-k (Tieleman 2008): chains go on from where the last update left them. They follow the model
// for as long as they mix faster than it changes.
class PersistentCd final : public NegativePhase {
public:
    PersistentCd(const Rbm& model, const SamplerOptions& options, StreamKey key)
        : NegativePhase(model, options, key) {}

    const BitMatrix& sample(const Rbm& model, const BitMatrix& /*batch*/,
                            ThreadPool& pool) override {
        return run(model, {0, chains().size()}, pool);
    }
};

}  // namespace tempera
