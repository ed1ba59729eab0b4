#include "kinds/rbm/model/rounded_weights.h"

namespace tempera {

std::shared_ptr<const RoundedWeights> RoundedWeights::of(const Rbm& model) {
    if (model.weightCount() < kLeastWeights || model.layer().reals() > 0) return nullptr;
    const Matrix& weights = model.parameters().weights;
    const float step = std::max(RoundedMatrix::leastStepFor(weights),
                                RoundedMatrix::leastStepFor(model.weightsByHiddenUnit()));
    if (step > 2 * kMostError) return nullptr;
    return std::make_shared<const RoundedWeights>(
        RoundedWeights{{weights, step}, {model.weightsByHiddenUnit(), step}});
}

}  // namespace tempera
