#pragma once

#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace tempera {

namespace series {
inline constexpr const char* kTotalVariation = "total_variation";
}  // namespace series

// NaN where nothing has been counted.
inline std::vector<double> sharesOf(std::span<const double> counts) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    std::vector<double> shares(counts.begin(), counts.end());
    for (double& share : shares) share = total > 0 ? share / total : NAN;
    return shares;
}

inline double totalVariation(std::span<const double> first, std::span<const double> second) {
    return std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0, std::plus(),
                                 [](double a, double b) { return std::abs(a - b) / 2; });
}

}  // namespace tempera
