#pragma once

#include <cmath>
#include <numeric>
#include <span>

namespace tempera {

struct Mean {
    double value = 0;
    double standardError = 0;  // For independent values; NaN for a single one.
};

inline Mean meanOf(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, std::sqrt(squares / (count - 1) / count)};
}

}  // namespace tempera
