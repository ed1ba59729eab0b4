

#include "kinds/gibbs/targets/gaussian/gaussian_theory.h"

#include <Eigen/LU>

#include "kinds/gibbs/targets/gaussian/square_algebra.h"

namespace tempera {
namespace {

Dense power(Dense base, int exponent) {
    Dense result = Dense::Identity(base.rows(), base.cols());
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = result * base;
        base = base * base;
    }
    return result;
}

// Solves C = TCT' + noise. Each pass doubles the number of terms of the sum of T^k noise T'^k.
Dense stationaryCovariance(Dense transition, Dense noise) {
    constexpr int kMostDoublings = 60;
    for (int pass = 0; pass < kMostDoublings && transition.norm() > 1e-12; ++pass) {
        const Dense carried = transition * noise;
        noise += carried * transition.transpose();
        transition = transition * transition;
    }
    return noise;
}

}  // namespace

RoundTheory synchronousTheory(const SquareMatrix& precision, const Target& target, int workers,
                              int innerSweeps) {
    const int size = precision.size;
    Dense own = Dense::Zero(size, size);    // D: the entries within one worker.
    Dense lower = Dense::Zero(size, size);  // L: those that a sweep has already renewed.
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const int block = row / target.blockSize();
            const int other = column / target.blockSize();
            if (target.owner(block, workers) != target.owner(other, workers)) continue;
            own(row, column) = precision(row, column);
            if (other <= block) lower(row, column) = precision(row, column);
        }
    }
    const Dense identity = Dense::Identity(size, size);
    const Dense ownInverse = own.inverse();
    const Dense lowerInverse = lower.inverse();
    const Dense sweeps = power(identity - lowerInverse * own, innerSweeps);  // G^q
    const Dense jacobi = identity - ownInverse * toDense(precision);         // inv(D) (D - J)
    const Dense transition = sweeps + jacobi - sweeps * jacobi;

    RoundTheory theory{spectralRadius(toSquare(transition)), {}};
    if (theory.spectralRadius < 1) {
        const Dense carried = sweeps * ownInverse;
        theory.covariance =
            toSquare(stationaryCovariance(transition, ownInverse - carried * sweeps.transpose()));
    }
    return theory;
}

double dominanceRadius(const SquareMatrix& precision) {
    SquareMatrix influence(precision.size);
    for (int row = 0; row < precision.size; ++row) {
        for (int column = 0; column < precision.size; ++column) {
            if (row == column) continue;
            // Similar to |J_ij| / J_ii, and symmetric.
            influence(row, column) = std::abs(precision(row, column)) /
                                     std::sqrt(precision(row, row) * precision(column, column));
        }
    }
    return spectralRadius(influence);
}

}  // namespace tempera
