#pragma once

#include "kinds/rbm/model/model.h"

namespace tempera {

// The centred gradient (Montavon and Müller 2012): that of the energy written in v - mu and
// h - lambda, carried back to the usual parameters. The offsets follow the means under the data.
// Without it, a unit that is mostly on makes its weights act as one more bias. Real values are
// centred already.
class Centring {
public:
    Centring(int visible, int hidden) : visibleOffsets_(1, visible), hiddenOffsets_(1, hidden) {}

    // `hiddenMeans` is the mean of p(h | v) over the batch.
    void follow(const UnitMatrix& batch, const Matrix& hiddenMeans);
    void apply(Parameters& gradient) const;

    void archive(const Archive& archive);

private:
    Matrix visibleOffsets_;  // mu
    Matrix hiddenOffsets_;   // lambda
    std::int64_t batches_ = 0;
};

}  // namespace tempera
