#include "kinds/rbm/training/centring.h"

#include "numeric/kernels.h"

namespace tempera {

void Centring::follow(const UnitMatrix& batch, const Matrix& hiddenMeans) {
    // A plain mean at first, and then a moving one over about this many batches.
    constexpr std::int64_t kMemory = 100;
    const float share = 1 / static_cast<float>(std::min(++batches_, kMemory));
    kernels::combine(1 - share, hiddenOffsets_, share, hiddenMeans, hiddenOffsets_, {0, 1});
    const float each = share / static_cast<float>(batch.rows());
    // An offset that decays for ever would become a slow subnormal number.
    constexpr float kNegligible = 1e-12F;
    for (float& offset : visibleOffsets_.row(0))
        offset = offset < kNegligible ? 0 : (1 - share) * offset;
    for (int row = 0; row < batch.rows(); ++row)
        forEachOn(batch.row(row), [&](int unit) { visibleOffsets_(0, unit) += each; });
}

// dW' = dW - mu db' - dc lambda'; then dc' = dc - dW' lambda, and db' = db - dW'^T mu.
void Centring::apply(Parameters& gradient) const {
    const Matrix plainHiddenBias = gradient.hiddenBias;
    for (int unit = 0; unit < gradient.visible(); ++unit) {
        const std::span<float> row = gradient.weights.row(unit);
        const float offset = visibleOffsets_(0, unit);
        float& visibleBias = gradient.visibleBias(0, unit);
        kernels::addScaled(-offset, plainHiddenBias.row(0), row);
        kernels::addScaled(-visibleBias, hiddenOffsets_.row(0), row);
        visibleBias -= kernels::dotRows(row, hiddenOffsets_.row(0));
        kernels::addScaled(-offset, row, gradient.hiddenBias.row(0));
    }
}

void Centring::archive(const Archive& archive) {
    archive.field("visible", visibleOffsets_);
    archive.field("hidden", hiddenOffsets_);
    archive.counter("batches", batches_);
}

}  // namespace tempera
