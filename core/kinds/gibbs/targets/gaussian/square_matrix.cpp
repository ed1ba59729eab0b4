
#include "kinds/gibbs/targets/gaussian/square_matrix.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kinds/gibbs/targets/gaussian/square_algebra.h"

namespace tempera {
namespace {

double logDeterminant(const SquareMatrix& symmetric) {
    const std::optional<SquareMatrix> factor = choleskyFactor(symmetric);
    if (!factor) return std::numeric_limits<double>::quiet_NaN();
    double sum = 0;
    for (int row = 0; row < factor->size; ++row) sum += 2 * std::log((*factor)(row, row));
    return sum;
}

Eigen::VectorXcd spectrumOf(const SquareMatrix& matrix) {
    const Eigen::EigenSolver<Dense> solver(toDense(matrix), false);
    if (solver.info() == Eigen::Success) return solver.eigenvalues();
    return Eigen::VectorXcd::Constant(matrix.size, std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

double SquareMatrix::trace() const {
    double sum = 0;
    for (int row = 0; row < size; ++row) sum += (*this)(row, row);
    return sum;
}

std::optional<SquareMatrix> choleskyFactor(const SquareMatrix& symmetric) {
    const Eigen::LLT<Dense> factors(toDense(symmetric));
    if (factors.info() != Eigen::Success) return std::nullopt;
    return toSquare(factors.matrixL());
}

SquareMatrix inverseOf(const SquareMatrix& positiveDefinite) {
    const int size = positiveDefinite.size;
    const Dense inverse = toDense(positiveDefinite).llt().solve(Dense::Identity(size, size));
    return toSquare((inverse + inverse.transpose()) / 2);
}

double relativeError(const SquareMatrix& estimate, const SquareMatrix& truth) {
    return (toDense(estimate) - toDense(truth)).norm() / toDense(truth).norm();
}

double klDivergence(const SquareMatrix& covariance, const SquareMatrix& precision) {
    const double traceOfProduct = toDense(covariance).cwiseProduct(toDense(precision)).sum();
    return (traceOfProduct - covariance.size - logDeterminant(covariance) -
            logDeterminant(precision)) /
           2;
}

double spectralRadius(const SquareMatrix& matrix) {
    return spectrumOf(matrix).cwiseAbs().maxCoeff();
}

std::vector<double> eigenvaluesOf(const SquareMatrix& symmetric) {
    const Eigen::VectorXd real = spectrumOf(symmetric).real();
    std::vector<double> values(real.begin(), real.end());
    std::ranges::sort(values);
    return values;
}

}  // namespace tempera
