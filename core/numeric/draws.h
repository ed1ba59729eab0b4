#pragma once

#include <span>

#include "numeric/matrix.h"
#include "numeric/random.h"
#include "numeric/unit_matrix.h"

// Random numbers, a row at a time. The rules of kernels.h hold here too.
namespace tempera::kernels {

// Turns out[r][j] on with probability sigmoid(beta input[r][j] + (1 - beta) base[j]), to within
// 2^-24, for the first `units` columns. An empty `base` means zero.
void drawUnits(const Matrix& input, std::span<const float> betas, std::span<LaneRandom> streams,
               UnitMatrix& out, Range rows, std::span<const float> base = {},
               int units = kAllColumns.end);

// Independent draws from (0, 1), and from the standard normal distribution. They fill the padding.
void drawUniforms(LaneRandom& stream, std::span<float> values);
void drawNormals(LaneRandom& stream, std::span<float> values);

}  // namespace tempera::kernels
