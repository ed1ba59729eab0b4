#pragma once

#include <optional>
#include <vector>

namespace tempera {

// A dense square matrix, row by row. Eigen does the algebra, but stays out of the headers.
struct Square {
    explicit Square(int rows = 0) : size(rows), values(static_cast<std::size_t>(rows) * rows) {}

    double& operator()(int row, int column) { return values[row * size + column]; }
    double operator()(int row, int column) const { return values[row * size + column]; }
    double trace() const;

    int size;
    std::vector<double> values;
};

// The lower triangular L with LL' equal to the matrix; none if that is not positive definite.
std::optional<Square> choleskyFactor(const Square& symmetric);
Square inverseOf(const Square& positiveDefinite);

// The Frobenius norm of the difference, over that of `truth`.
double relativeError(const Square& estimate, const Square& truth);

// KL(N(0, covariance) || N(0, inv(precision))) in nats; NaN for a singular covariance.
double klDivergence(const Square& covariance, const Square& precision);

double spectralRadius(const Square& matrix);
std::vector<double> eigenvaluesOf(const Square& symmetric);  // Rising.

}  // namespace tempera
