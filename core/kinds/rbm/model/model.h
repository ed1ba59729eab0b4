#pragma once

#include <cstdint>

#include "data/data_set.h"
#include "kinds/rbm/units/visible_layer.h"
#include "numeric/thread_pool.h"
#include "record/archive.h"

namespace tempera {

// Anything shaped like an RBM: its parameters, their gradient, their momentum.
struct Parameters {
    Parameters(const VisibleLayer& visible, int hidden)
        : layer(visible),
          weights(visible.width(), hidden),
          hiddenBias(1, hidden),
          visibleBias(1, visible.width()),
          logVariance(1, visible.reals()) {}

    int visible() const { return weights.rows(); }
    int hidden() const { return weights.columns(); }

    // Becomes a * x + b * y, where either may be this object. False if that is not finite.
    bool assign(float a, const Parameters& x, float b, const Parameters& y, ThreadPool& pool);
    void archive(const Archive& archive);
    bool operator==(const Parameters&) const = default;

    VisibleLayer layer;
    Matrix weights;  // A row for each visible unit.
    Matrix hiddenBias;
    Matrix visibleBias;
    Matrix logVariance;  // Of the real-valued units.
};

// Weights drawn evenly from (-scale, scale), and biases of zero.
Parameters randomParameters(const VisibleLayer& visible, int hidden, double scale,
                            std::uint64_t seed);

// Independent units, each as it is in the data; beside them is one hidden unit with no weights.
Parameters independentModel(const VisibleLayer& visible, const Examples& data);

inline VisibleLayer visibleLayerOf(const DataSummary& data) {
    return {data.shape.pixels(), data.units};
}

// An RBM, with the energy E(v, h) = -h'Wv - b'h - c'v where v is bits. It keeps the weights both ways round,
// so that a layer's input is the sum of the rows of the other layer's active units.
class Rbm {
public:
    explicit Rbm(Parameters parameters);

    int visible() const { return parameters_.visible(); }
    int hidden() const { return parameters_.hidden(); }
    double weightCount() const { return static_cast<double>(visible()) * hidden(); }
    const Parameters& parameters() const { return parameters_; }
    const VisibleLayer& layer() const { return parameters_.layer; }
    const Matrix& weightsByHiddenUnit() const { return transposed_; }
    // Of the real-valued units: 1 / s^2, and s.
    std::span<const float> precisions() const { return precisions_; }
    std::span<const float> sds() const { return sds_; }

    // Takes these parameters and leaves the old ones in their place.
    void exchange(Parameters& replacement, ThreadPool& pool);

    // b + Wv, where a real value counts as v / s^2.
    void hiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                     Range units = kAllColumns) const;
    // c + W'h
    void visibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                      Range units = kAllColumns) const;

    // The log of the weight of v while all hidden units are off: c'v for bits.
    double logOwnWeight(const UnitRow& visibleState) const {
        return layer().logWeight(*this, visibleState, parameters_.visibleBias.row(0));
    }
    // F(v) is minus that, less the sum of softplus(b + Wv), given the hidden input of v.
    double freeEnergy(const UnitRow& visibleState, std::span<const float> input) const;

    void archive(const Archive& archive);

private:
    void takeVariances();

    Parameters parameters_;
    Matrix transposed_;
    std::vector<float> precisions_;
    std::vector<float> sds_;
};

}  // namespace tempera
