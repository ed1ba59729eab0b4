#pragma once

#include <algorithm>

#include "formats/arrays/array.h"

// For checking the frames of a file.
namespace tempera {

// Stand-ins for an extent.
inline constexpr std::int64_t kAnyCount = -1;
inline constexpr std::int64_t kSome = -2;

template <class T>
bool fits(const Array& array, const Array::Shape& shape) {
    const auto matches = [](std::int64_t extent, std::int64_t wanted) {
        return extent == wanted || wanted == kAnyCount || (wanted == kSome && extent > 0);
    };
    return std::holds_alternative<std::vector<T>>(array.values) &&
           std::ranges::equal(array.shape, shape, matches);
}

}  // namespace tempera
