#include "kinds/rbm/uses/clamped_chains.h"

#include <cmath>

namespace tempera {

ClampedChains::ClampedChains(const Rbm& model, const Matrix& levels, StreamKey key, int replicas)
    : model_(&model),
      levels_(levels),
      betas_(replicas > 1 ? geometricBetas(replicas, kHottest) : std::vector{1.0}),
      chains_(model, std::vector(static_cast<std::size_t>(replicas) * levels.rows(), 1.F), key),
      known_(chains_.size(), chains_.visible.bits()),
      on_(known_) {
    if (replicas > 1) {
        ladder_.emplace(betas_, levels.rows(), SwapOrder::Alternating,
                        StreamKey{Random(key).bits(), key.purpose});
    }
    for (int row = 0; row < chains_.size(); ++row) {
        for (int unit = 0; unit < known_.columns(); ++unit) {
            const float level = levels(row % levels.rows(), unit);
            known_.set(row, unit, !std::isnan(level));
            on_.set(row, unit, level > 0.5F);
        }
    }
    clamp();
}

void ClampedChains::clamp() {
    UnitMatrix& states = chains_.visible;
    for (std::size_t place = 0; std::uint64_t& word : states.words()) {
        word = (word & ~known_.words()[place]) | on_.words()[place];
        ++place;
    }
    for (int row = 0; row < states.rows(); ++row) {
        for (int unit = states.bits(); float& value : states.realsOf(row)) {
            const float level = levels_(row % levels_.rows(), unit++);
            if (!std::isnan(level)) value = level;
        }
    }
}

void ClampedChains::sweep(ThreadPool& pool, float warming) {
    // Swaps come first, so that means() finds the inputs of the states that are cold.
    if (ladder_ && hasSwept_) {
        ladder_->scan([&](int row) { return warming * chains_.energy(*model_, row); },
                      [&](int cold, int hot) { chains_.swapStates(cold, hot); });
    }
    for (int row = 0; row < chains_.size(); ++row)
        chains_.betas[row] = warming * static_cast<float>(betas_[row / levels_.rows()]);
    chains_.sweep(*model_, chains_.all(), pool);
    clamp();
    hasSwept_ = true;
}

void ClampedChains::cool(int sweeps, ThreadPool& pool) {
    for (int done = 1; done <= sweeps; ++done)
        sweep(pool, static_cast<float>(done) / static_cast<float>(sweeps));
}

Matrix ClampedChains::means() const {
    Matrix means = chains_.visibleInput();
    means.reshape(levels_.rows(), means.columns());
    for (int row = 0; row < means.rows(); ++row) {
        model_->layer().findMeans(chains_.tempered(*model_), chains_.betas[row], means, row);
        std::ranges::transform(
            levels_.row(row), means.row(row), means.row(row).begin(),
            [](float known, float mean) { return std::isnan(known) ? mean : known; });
    }
    return means;
}

}  // namespace tempera
