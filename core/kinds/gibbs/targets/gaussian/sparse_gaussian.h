#pragma once

#include <utility>

#include "formats/arrays/matrix_market.h"
#include "kinds/gibbs/targets/gaussian/gaussian_target.h"
#include "kinds/gibbs/targets/target.h"

namespace tempera {

// A precision that is too large to invert, and the exact variances of a few of its coordinates.
struct SparseGaussian {
    // Throws InputError, with the reason, unless it is symmetric and positive definite.
    SparseGaussian(const MatrixEntries& matrix, const std::stop_token& stop);

    double diagonal(int row) const;
    double quadratic(const Point& x) const;  // x'Jx

    SparseRows precision;
    // As many as can be solved for in a few seconds. With none, it is also not proven definite.
    std::vector<std::pair<int, double>> variances;
};

}  // namespace tempera
