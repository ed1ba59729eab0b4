#pragma once

#include <limits>

namespace tempera {

// The rows begin, begin + 1, ..., end - 1.
struct Range {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
};

// Work is shared out by columns in strips this wide, which suit the kernels.
inline constexpr int kStripColumns = 128;
inline constexpr Range kAllColumns{0, std::numeric_limits<int>::max()};

template <class Integer>
constexpr Integer divideRoundingUp(Integer count, Integer divisor) {
    return (count + divisor - 1) / divisor;
}

}  // namespace tempera
