#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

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

// Up to `most` indices below `count`, evenly spread and with both ends.
inline std::vector<int> spreadOver(int count, int most) {
    std::vector<int> indices(std::min(count, most));
    for (std::int64_t i = 1; i < std::ssize(indices); ++i)
        indices[i] = static_cast<int>(i * (count - 1) / (std::ssize(indices) - 1));
    return indices;
}

}  // namespace tempera
