#pragma once

#include "async/gaussian_target.h"

namespace tempera {

// Noisy values of sin x + 0.4 sin 2.7x on an even grid, under the kernel exp(-|x - x'| / 2). That
// kernel is Markov, so the precision is tridiagonal and the exact posterior takes linear time.
struct GpRegression {
    static constexpr double kSpacing = 0.06;
    static constexpr double kNoiseSd = 0.2;

    GpRegression(int points, std::uint64_t seed);

    Point observed;
    SparseRows precision;  // Of the posterior.
    Point shift;           // The precision times the mean.
    Point mean;
    Point sd;
    Point correlationWithNext;
};

}  // namespace tempera
