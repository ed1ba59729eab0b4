#pragma once

#include <cstdint>
#include <optional>

#include "data/data_set.h"
#include "kinds/rbm/model/rounded_weights.h"
#include "kinds/rbm/units/visible_layer.h"
#include "numeric/lazy_transpose.h"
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

// An RBM, with the energy E(v, h) = -h'Wv - b'h - c'v where v is bits. It keeps the weights both
// ways round, so that a layer's input is the sum of the rows of the other layer's active units.
class Rbm {
public:
    explicit Rbm(Parameters parameters);

    int visible() const { return parameters_.visible(); }
    int hidden() const { return parameters_.hidden(); }
    double weightCount() const { return static_cast<double>(visible()) * hidden(); }
    const Parameters& parameters() const { return parameters_; }
    const VisibleLayer& layer() const { return parameters_.layer; }
    const Matrix& weightsByHiddenUnit() const { return transposed_.of(parameters_.weights); }
    // Of the real-valued units: 1 / s^2, and s.
    std::span<const float> precisions() const { return precisions_; }
    std::span<const float> sds() const { return sds_; }

    // Takes these parameters and leaves the old ones in their place. Then it does as roundTo().
    void exchange(Parameters& replacement, ThreadPool& pool, int fractionBits = 0);
    // Changes the weights in place, a tile at a time, and adds rate times these biases. The model
    // must have fraction bits. Each hidden unit's weights stay with one thread.
    using Change = std::function<void(Matrix& weights, Range visibleUnits, Range hiddenUnits)>;
    void revise(const Change& change, float rate, const Parameters& biases, ThreadPool& pool);

    // A large model of bits and categories can also keep its weights rounded, for quick inputs.
    static constexpr int kMostFractionBits = 12;
    static constexpr int kLeastFractionBits = 7;
    static constexpr float kMostErrorIfFixed = 0.001F;
    bool gainsFromRounding() const { return weightCount() >= 20'000 && layer().reals() == 0; }
    // In steps of 2^-bits, or the finest coarser ones that cannot overflow; below the least bits,
    // not at all.
    void roundTo(int fractionBits, ThreadPool& pool, const RoundedWeights::Change& change = {});
    // For a model that stays: as finely as can be, and only if that is within kMostErrorIfFixed.
    void roundFixed();
    int fractionBits() const { return fractionBits_; }
    const RoundedWeights* rounded() const { return rounded_ ? &*rounded_ : nullptr; }

    // b + Wv, where a real value counts as v / s^2.
    void hiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                     Range units = kAllColumns) const;
    // c + W'h
    void visibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                      Range units = kAllColumns) const;

    // The same from the rounded weights, if there are any.
    void quickHiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                          Range units = kAllColumns, KeptSums* kept = nullptr) const;
    void quickVisibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                           Range units = kAllColumns, KeptSums* kept = nullptr) const;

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
    LazyTranspose transposed_;
    std::optional<RoundedWeights> rounded_;
    int fractionBits_ = 0;
    std::vector<float> precisions_;
    std::vector<float> sds_;
};

}  // namespace tempera
