#pragma once

#include <utility>

#include "kinds/gibbs/targets/gaussian/gaussian_target.h"
#include "kinds/gibbs/targets/gaussian/square_matrix.h"

// Precision matrices of Gaussian targets. The first two are after Terenin, Simpson and Draper.
namespace tempera {

SquareMatrix exponentialPrecision();   // Eight dimensions, with the covariance exp(-|i - j| / 2).
SquareMatrix nearSingularPrecision();  // 11' + 0.01 I, in eight dimensions.
SquareMatrix correlatedPrecision(double correlation);  // Two dimensions, with unit variances.

// Evens out the asymmetry that rounding leaves. Throws InputError, with the reason, unless the
// matrix is symmetric and positive definite.
SquareMatrix checkedPositiveDefinite(SquareMatrix matrix);

// Two of its tests, for one entry. `unit` is the geometric mean of the two diagonal entries.
void checkDiagonal(int row, double value);
void checkSymmetry(std::pair<int, int> place, std::pair<double, double> hereAndMirrored,
                   double unit);

SparseRows nonZerosOf(const SquareMatrix& matrix);

}  // namespace tempera
