#include "async/gaussians.h"

#include "settings/input_error.h"

namespace tempera {
namespace {

constexpr int kTalkDimensions = 8;

void checkDiagonal(const Square& matrix) {
    constexpr double kWidest = 1e30;  // Traces are kept as floats.
    for (int row = 0; row < matrix.size; ++row) {
        const double value = matrix(row, row);
        if (value <= 0) {
            refuse("it is not positive definite: row {} has {} on the diagonal", row + 1, value);
        }
        if (value > kWidest || value < 1 / kWidest) {
            refuse("row {} has {} on the diagonal; rescale it to between 1e-30 and 1e30", row + 1,
                   value);
        }
    }
}

}  // namespace

Square exponentialPrecision() {
    // An AR(1) process, so the inverse is tridiagonal.
    const double r = std::exp(-0.5);
    Square precision(kTalkDimensions);
    for (int row = 0; row < kTalkDimensions; ++row) {
        const bool atEnd = row == 0 || row == kTalkDimensions - 1;
        precision(row, row) = (atEnd ? 1 : 1 + r * r) / (1 - r * r);
        if (row > 0) precision(row, row - 1) = precision(row - 1, row) = -r / (1 - r * r);
    }
    return precision;
}

Square nearSingularPrecision() {
    Square precision(kTalkDimensions);
    std::ranges::fill(precision.values, 1);
    for (int row = 0; row < kTalkDimensions; ++row) precision(row, row) += 0.01;
    return precision;
}

Square correlatedPrecision(double correlation) {
    const double scale = 1 / (1 - correlation * correlation);
    Square precision(2);
    precision.values = {scale, -correlation * scale, -correlation * scale, scale};
    return precision;
}

Square checkedPositiveDefinite(Square matrix) {
    constexpr double kRounding = 1e-6;
    constexpr double kSingular = 1e-12;
    checkDiagonal(matrix);
    // With a unit diagonal, the tests do not depend on the units of the variables.
    Square scaled(matrix.size);
    for (int row = 0; row < matrix.size; ++row) {
        for (int column = 0; column <= row; ++column) {
            double& below = matrix(row, column);
            double& above = matrix(column, row);
            const double unit = std::sqrt(matrix(row, row) * matrix(column, column));
            if (std::abs(above - below) > kRounding * unit) {
                refuse(
                    "it is not symmetric: row {0}, column {1} is {2}, but row {1}, column {0} "
                    "is {3}",
                    column + 1, row + 1, above, below);
            }
            above = below = above / 2 + below / 2;
            scaled(row, column) = scaled(column, row) = std::clamp(below / unit, -1e6, 1e6);
        }
    }
    const std::vector<double> spectrum = eigenvaluesOf(scaled);
    if (spectrum.front() < -kSingular * spectrum.back()) {
        refuse("it is not positive definite: its smallest eigenvalue is {:.4g}",
               eigenvaluesOf(matrix).front());
    }
    if (!(spectrum.front() > kSingular * spectrum.back()) || !choleskyFactor(matrix)) {
        refuse(
            "it is singular, and so not positive definite: an eigenvalue is zero. Rounding can do "
            "that; give more digits, or the inverse matrix");
    }
    return matrix;
}

SparseRows nonZerosOf(const Square& matrix) {
    SparseRows rows(matrix.size);
    for (int row = 0; row < matrix.size; ++row) {
        for (int column = 0; column < matrix.size; ++column) {
            if (matrix(row, column) != 0) rows[row].push_back({column, matrix(row, column)});
        }
    }
    return rows;
}

}  // namespace tempera
