#pragma once

#include "async/gaussian_target.h"
#include "async/square.h"

// Precision matrices of Gaussian targets. The first two are after Terenin, Simpson and Draper.
namespace tempera {

Square exponentialPrecision();   // Eight dimensions, with the covariance exp(-|i - j| / 2).
Square nearSingularPrecision();  // 11' + 0.01 I, in eight dimensions.
Square correlatedPrecision(double correlation);  // Two dimensions, with unit variances.

// Evens out the asymmetry that rounding leaves. Throws InputError, with the reason, unless the
// matrix is symmetric and positive definite.
Square checkedPositiveDefinite(Square matrix);

SparseRows nonZerosOf(const Square& matrix);

}  // namespace tempera
