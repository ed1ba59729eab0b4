#pragma once

#include <functional>

#include "numeric/rounded_matrix.h"
#include "numeric/thread_pool.h"

namespace tempera {

// An RBM's weights in 16 bits. Both layers see the same rounded values, so Gibbs sampling and
// tempering are exact for an RBM whose weights are each within half a step of the model's.
class RoundedWeights {
public:
    // Called for each tile of the weights just before it is rounded, while it is in the cache.
    using Change = std::function<void(Range visibleUnits, Range hiddenUnits)>;

    // The least step at which no sum can overflow.
    static float leastStepFor(const Matrix& weights);

    RoundedWeights(int visible, int hidden);

    // False if at this step some state's sum could overflow; they must then not be used.
    bool take(const Matrix& weights, float step, ThreadPool& pool, const Change& change = {});

    const RoundedMatrix& byVisibleUnit() const { return byVisibleUnit_.matrix; }
    const RoundedMatrix& byHiddenUnit() const { return byHiddenUnit_.matrix; }

private:
    struct Way {
        Way(int rows, int columns);
        void measure(const Way& other, int down, int across);
        bool findMiddles();

        RoundedMatrix matrix;
        // Of each column, for each tile that it crosses.
        std::vector<std::uint16_t> positives;
        std::vector<std::uint16_t> sizes;
    };

    Way byVisibleUnit_;
    Way byHiddenUnit_;
};

}  // namespace tempera
