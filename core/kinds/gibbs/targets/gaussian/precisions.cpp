#include "kinds/gibbs/targets/gaussian/precisions.h"

#include "system/input_error.h"

namespace tempera {
namespace {

constexpr int kTalkDimensions = 8;

}  // namespace

void checkDiagonal(int row, double value) {
    constexpr double kWidest = 1e30;  // Traces are kept as floats.
    if (value <= 0)
        refuse("it is not positive definite: row {} has {} on the diagonal", row + 1, value);
    if (value > kWidest || value < 1 / kWidest)
        refuse("row {} has {} on the diagonal; rescale it to between 1e-30 and 1e30", row + 1,
               value);
}

void checkSymmetry(std::pair<int, int> place, std::pair<double, double> hereAndMirrored,
                   double unit) {
    constexpr double kRounding = 1e-6;
    const auto [here, mirrored] = hereAndMirrored;
    if (std::abs(here - mirrored) <= kRounding * unit) return;
    refuse("it is not symmetric: row {0}, column {1} is {2}, but row {1}, column {0} is {3}",
           place.first + 1, place.second + 1, here, mirrored);
}

SquareMatrix exponentialPrecision() {
    // An AR(1) process, so the inverse is tridiagonal.
    const double r = std::exp(-0.5);
    SquareMatrix precision(kTalkDimensions);
    for (int row = 0; row < kTalkDimensions; ++row) {
        const bool atEnd = row == 0 || row == kTalkDimensions - 1;
        precision(row, row) = (atEnd ? 1 : 1 + r * r) / (1 - r * r);
        if (row > 0) precision(row, row - 1) = precision(row - 1, row) = -r / (1 - r * r);
    }
    return precision;
}

SquareMatrix nearSingularPrecision() {
    SquareMatrix precision(kTalkDimensions);
    std::ranges::fill(precision.values, 1);
    for (int row = 0; row < kTalkDimensions; ++row) precision(row, row) += 0.01;
    return precision;
}

SquareMatrix correlatedPrecision(double correlation) {
    const double scale = 1 / (1 - correlation * correlation);
    SquareMatrix precision(2);
    precision.values = {scale, -correlation * scale, -correlation * scale, scale};
    return precision;
}

SquareMatrix checkedPositiveDefinite(SquareMatrix matrix) {
    constexpr double kSingular = 1e-12;
    for (int row = 0; row < matrix.size; ++row) checkDiagonal(row, matrix(row, row));
    // With a unit diagonal, the tests do not depend on the units of the variables.
    SquareMatrix scaled(matrix.size);
    for (int row = 0; row < matrix.size; ++row) {
        for (int column = 0; column <= row; ++column) {
            double& below = matrix(row, column);
            double& above = matrix(column, row);
            const double unit = std::sqrt(matrix(row, row) * matrix(column, column));
            checkSymmetry({column, row}, {above, below}, unit);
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

SparseRows nonZerosOf(const SquareMatrix& matrix) {
    SparseRows rows(matrix.size);
    for (int row = 0; row < matrix.size; ++row) {
        for (int column = 0; column < matrix.size; ++column) {
            if (matrix(row, column) != 0) rows[row].push_back({column, matrix(row, column)});
        }
    }
    return rows;
}

}  // namespace tempera
