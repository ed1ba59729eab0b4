#pragma once

#include <span>

#include "numeric/bits.h"
#include "numeric/matrix.h"
#include "numeric/random.h"
#include "numeric/row_sums.h"

// The hot arithmetic, compiled for several instruction sets and chosen at run time. A row's result
// never depends on which other rows share the call, so any split over threads gives the same bits.
// Spans of floats must be whole rows of a Matrix: the kernels read its padding.
namespace tempera::kernels {

// The one that is in use, such as "AVX2".
const char* instructionSet();

// Turns out[r][j] on with probability sigmoid(betas[r] * input[r][j]), to within 2^-24.
void drawUnits(const Matrix& input, std::span<const float> betas, std::span<LaneRandom> streams,
               BitMatrix& out, Range rows);

// x = scale * sigmoid(x), in place.
void scaledSigmoid(Matrix& values, float scale, Range rows);

// The sum of values[i] over the bits i that are on.
float sumWhereOn(BitRow bits, std::span<const float> values);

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
