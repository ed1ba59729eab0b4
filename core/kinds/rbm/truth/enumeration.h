#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kinds/rbm/model/model.h"
#include "mcmc/total_variation.h"

// The distributions of small models, state by state. A layer's state is an integer with a bit for
// each unit.
namespace tempera {

using Distribution = std::vector<double>;

inline constexpr int kMostEnumeratedVisible = 16;
inline constexpr int kMostEnumeratedHidden = 12;

inline bool isEnumerable(int visible, int hidden) {
    return visible <= kMostEnumeratedVisible && hidden <= kMostEnumeratedHidden;
}

// The model whose states have the weight exp(-beta E + (1 - beta) a'v), where a is `hotEnd`.
Parameters temperedModel(Parameters model, double beta, std::span<const float> hotEnd);

// p(h) for each hidden state, and p(v_i = 1 | h) for each of its visible units.
struct HiddenStates {
    explicit HiddenStates(const Parameters& model);

    int size() const { return static_cast<int>(probabilities.size()); }
    double chance(int state, int unit, bool on) const {
        return chances[2 * (state * visible + unit) + (on ? 1 : 0)];
    }

    int visible;
    Distribution probabilities;
    std::vector<double> chances;  // Both are kept, as 1 - p would lose the small one.
};

// The probability of each count of lit units outside `left` (the row) and inside it (the column).
Distribution countProbabilities(const HiddenStates& states, std::uint64_t left);

// The root mean square, over the weights, of the samples' mean of v p(h | v)' minus the model's.
double negativePhaseError(const Parameters& model, std::span<const std::uint16_t> samples);

}  // namespace tempera
