#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace tempera {

// log(1 + exp(x)), without overflow.
inline double softplus(double x) {
    return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
}

inline double sigmoid(double x) {
    return 1.0 / (1.0 + std::exp(-x));
}

inline double logSumExp(std::span<const double> terms) {
    double largest = -std::numeric_limits<double>::infinity();
    for (const double term : terms) largest = std::max(largest, term);
    if (std::isinf(largest)) return largest;
    double sum = 0;
    for (const double term : terms) sum += std::exp(term - largest);
    return largest + std::log(sum);
}

}  // namespace tempera
