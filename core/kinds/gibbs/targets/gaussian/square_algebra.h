#pragma once

#include <Eigen/Core>

#include "kinds/gibbs/targets/gaussian/square_matrix.h"

// For this folder's .cpp files only.
namespace tempera {

using Dense = Eigen::MatrixXd;

inline Dense toDense(const SquareMatrix& matrix) {
    return Eigen::Map<const Dense>(matrix.values.data(), matrix.size, matrix.size).transpose();
}

inline SquareMatrix toSquare(const Dense& matrix) {
    SquareMatrix result(static_cast<int>(matrix.rows()));
    Eigen::Map<Dense>(result.values.data(), result.size, result.size) = matrix.transpose();
    return result;
}

}  // namespace tempera
