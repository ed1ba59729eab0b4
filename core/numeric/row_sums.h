#pragma once

#include <span>

#include "numeric/bits.h"
#include "numeric/matrix.h"
#include "numeric/rounded_matrix.h"

// The product of a binary matrix and a real one, where most of the time goes. The rules of
// kernels.h hold here too.
namespace tempera::kernels {

// out[r] = start + the sum of terms[i] over the bits i that are on in selectors[r].
// An empty `start` means zero. The terms must be finite, and the columns whole strips.
void sumRows(const BitMatrix& selectors, const Matrix& terms, std::span<const float> start,
             Matrix& out, Range rows, Range columns = kAllColumns);

// The same, but there must be a start.
void sumRoundedRows(const BitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows,
                    Range columns = kAllColumns);

}  // namespace tempera::kernels
