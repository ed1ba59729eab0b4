#pragma once

#include <optional>
#include <vector>

namespace tempera {

// A dense square matrix, row by row. Eigen does the algebra, but stays out of the headers.
struct SquareMatrix {
    explicit SquareMatrix(int rows = 0)
        : size(rows), values(static_cast<std::size_t>(rows) * rows) {}

    double& operator()(int row, int column) { return values[row * size + column]; }
    double operator()(int row, int column) const { return values[row * size + column]; }
    double trace() const;

    int size;
    std::vector<double> values;
};

// The lower triangular L with LL' equal to the matrix; none if that is not positive definite.
std::optional<SquareMatrix> choleskyFactor(const SquareMatrix& symmetric);
SquareMatrix inverseOf(const SquareMatrix& positiveDefinite);

// The Frobenius norm of the difference, over that of `truth`.
double relativeError(const SquareMatrix& estimate, const SquareMatrix& truth);

// KL(N(0, covariance) || N(0, inv(precision))) in nats; NaN for a singular covariance.
double klDivergence(const SquareMatrix& covariance, const SquareMatrix& precision);

double spectralRadius(const SquareMatrix& matrix);
std::vector<double> eigenvaluesOf(const SquareMatrix& symmetric);  // Rising.

}  // namespace tempera
