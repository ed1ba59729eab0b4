#pragma once

namespace tempera {

// The rows begin, begin + 1, ..., end - 1.
struct Range {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
};

template <class Integer>
constexpr Integer divideRoundingUp(Integer count, Integer divisor) {
    return (count + divisor - 1) / divisor;
}

}  // namespace tempera
