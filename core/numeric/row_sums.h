#pragma once

#include <span>

#include "numeric/matrix.h"
#include "numeric/rounded_matrix.h"
#include "numeric/unit_matrix.h"

// Sums of the rows of a matrix, where most of the time goes. The rules of
// kernels.h hold here too.
namespace tempera::kernels {

// out[r] = start + the sum of terms[i] over the bits i that are on in selectors[r].
// An empty `start` means zero. The terms must be finite, and the columns whole strips.
void sumRows(const UnitMatrix& selectors, const Matrix& terms, std::span<const float> start,
             Matrix& out, Range rows, Range columns = kAllColumns);

// The same, but there must be a start. It uses any kept sums, and leaves the new ones there.
void sumRoundedRows(const UnitMatrix& selectors, const RoundedMatrix& terms,
                    std::span<const float> start, Matrix& out, Range rows,
                    Range columns = kAllColumns, KeptSums* kept = nullptr);

// out[r] = keep * out[r] + scale * that sum, which must fit in 16 bits.
struct Blend {
    float keep = 0;
    float scale = 1;
};
void blendWholeRows(const UnitMatrix& selectors, const WholeMatrix& terms, Blend blend, Matrix& out,
                    Range rows, Range columns = kAllColumns);

// out[firstRow + r] += the sum over k of factors[r][k] * terms[firstTerm + k].
void addWeightedRows(const Matrix& factors, const Matrix& terms, int firstTerm, Matrix& out,
                     int firstRow, Range columns = kAllColumns);

}  // namespace tempera::kernels
