#pragma once

#include <memory>

#include "kinds/rbm/model/model.h"
#include "numeric/rounded_matrix.h"

namespace tempera {

// A fixed model's weights in 16 bits. Both layers see the same rounded values, so Gibbs sampling
// and tempering are exact for an RBM whose weights are each within kMostError of the model's.
struct RoundedWeights {
    static constexpr float kMostError = 0.001F;
    static constexpr double kLeastWeights = 20'000;

    // Null if the model is too small to gain from it, has real-valued units, or has weights too large for that error.
    static std::shared_ptr<const RoundedWeights> of(const Rbm& model);

    RoundedMatrix byVisibleUnit;
    RoundedMatrix byHiddenUnit;
};

}  // namespace tempera
