#pragma once

#include <cstdint>

#include "numeric/thread_pool.h"
#include "record/archive.h"

namespace tempera {

// Anything shaped like an RBM: its parameters, their gradient, their momentum.
struct Parameters {
    Parameters(int visible, int hidden)
        : weights(visible, hidden), hiddenBias(1, hidden), visibleBias(1, visible) {}

    int visible() const { return weights.rows(); }
    int hidden() const { return weights.columns(); }

    // Becomes a * x + b * y, where either may be this object. False if that is not finite.
    bool assign(float a, const Parameters& x, float b, const Parameters& y, ThreadPool& pool);
    void archive(const Archive& archive);
    bool operator==(const Parameters&) const = default;

    Matrix weights;  // A row for each visible unit.
    Matrix hiddenBias;
    Matrix visibleBias;
};

// Weights drawn evenly from (-scale, scale), and biases of zero.
Parameters randomParameters(int visible, int hidden, double scale, std::uint64_t seed);

// The visible biases with which, without weights, each unit is on as often as in the data.
Matrix baseLogOdds(const UnitMatrix& data);

// A binary RBM with the energy E(v, h) = -h'Wv - b'h - c'v. It keeps the weights both ways round,
// so that a layer's input is the sum of the rows of the other layer's active units.
class Rbm {
public:
    explicit Rbm(Parameters parameters);

    int visible() const { return parameters_.visible(); }
    int hidden() const { return parameters_.hidden(); }
    double weightCount() const { return static_cast<double>(visible()) * hidden(); }
    const Parameters& parameters() const { return parameters_; }
    const Matrix& weightsByHiddenUnit() const { return transposed_; }

    // Takes these parameters and leaves the old ones in their place.
    void exchange(Parameters& replacement, ThreadPool& pool);

    // b + Wv
    void hiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                     Range units = kAllColumns) const;
    // c + W'h
    void visibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                      Range units = kAllColumns) const;

    // F(v) = -c'v - sum of softplus(b + Wv), given the hidden input of v.
    double freeEnergy(BitRow visibleState, std::span<const float> input) const;

    void archive(const Archive& archive);

private:
    Parameters parameters_;
    Matrix transposed_;
};

}  // namespace tempera
