#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace tempera {

// The least and the most of the finite values that it has been shown.
struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void include(double value) {
        if (!std::isfinite(value)) return;
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

}  // namespace tempera
