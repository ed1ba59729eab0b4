#pragma once

#include <Eigen/Core>

#include "kinds/gibbs/targets/gaussian/square_matrix.h"

// For this folder's .cpp files only.
namespace tempera {

using Dense = Eigen::MatrixXd;

inline Dense toDense(const Square& matrix) {
    return Eigen::Map<const Dense>(matrix.values.data(), matrix.size, matrix.size).transpose();
}

inline Square toSquare(const Dense& matrix) {
    Square result(static_cast<int>(matrix.rows()));
    Eigen::Map<Dense>(result.values.data(), result.size, result.size) = matrix.transpose();
    return result;
}

}  // namespace tempera
