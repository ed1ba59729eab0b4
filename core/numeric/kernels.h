#pragma once

#include <span>

#include "numeric/draws.h"
#include "numeric/matrix.h"
#include "numeric/row_sums.h"
#include "numeric/unit_matrix.h"

// The hot arithmetic, compiled for several instruction sets and chosen at run time. A row's result
// never depends on which other rows share the call, so any split over threads gives the same bits.
// Spans of floats must be whole rows of a Matrix: the kernels read its padding.
namespace tempera::kernels {

// The one that is in use, such as "AVX2".
const char* instructionSet();

// x = exp(x) in place, for x from -40 to 40 and held at those ends. It fills the padding.
void exponentiate(std::span<float> values);

// Holds each value between minus and plus the bound.
void clamp(std::span<float> values, float bound);

// x = scale * sigmoid(x), in place.
void scaledSigmoid(Matrix& values, float scale, Range rows);

// For one row, the whole number nearest to scale * sigmoid(x) + dither; the sigmoid is within 2e-5.
void roundSigmoids(const Matrix& inputs, int row, float scale, float dither, WholeMatrix& out,
                   Range columns = kAllColumns);

// The sum of values[i] over the bits i that are on.
float sumWhereOn(BitRow bits, std::span<const float> values);

// The sum of each unit's state times its value.
inline double dotUnits(const UnitRow& state, std::span<const float> values) {
    double sum = sumWhereOn(state.bits, values.first(values.size() - state.reals.size()));
    for (int unit = state.firstReal; const double real : state.reals) sum += real * values[unit++];
    return sum;
}

// The sum of weights[i] * values[i]. There may be more values than weights.
double dot(std::span<const float> weights, std::span<const double> values);

// The same in single precision, for two rows of one length.
float dotRows(std::span<const float> first, std::span<const float> second);

// y += a * x
void addScaled(float a, std::span<const float> x, std::span<float> y);

// The sum over j of softplus(input[j] + factor * shift[j]).
double sumSoftplus(std::span<const float> input, float factor, std::span<const float> shift);
inline double sumSoftplus(std::span<const float> input) {
    return sumSoftplus(input, 0, input);
}

// Past this size, the sum of a layer's weights could overflow single precision.
inline constexpr float kLargestParameter = 1e28F;

// out = a * x + b * y; `out` may be either of them. False if a result is NaN or exceeds
// kLargestParameter in size.
bool combine(float a, const Matrix& x, float b, const Matrix& y, Matrix& out, Range rows);

// Writes these rows of `out` from the matching columns of `in`.
void transpose(const Matrix& in, Matrix& out, Range rows);

// The product of two matrices of doubles, each row by row; the second has this many columns.
std::vector<double> product(std::span<const double> left, std::span<const double> right,
                            int columns);

}  // namespace tempera::kernels
