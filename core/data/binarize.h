#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "numeric/bits.h"
#include "numeric/random.h"

namespace tempera {

enum class Binarize : std::uint8_t { Threshold, Sample };

// The values that stand for an off and an on pixel.
struct GreyScale {
    float off = 0;
    float on = 1;

    float levelOf(float value) const { return std::clamp((value - off) / (on - off), 0.F, 1.F); }

    // The usual scale that holds these extremes: 0 to 1, -1 to 1, 0 to 16 or 0 to 255.
    static GreyScale covering(float least, float most);

    bool operator==(const GreyScale&) const = default;
};

// On above the middle of the scale, or with a probability equal to the grey level.
void binarize(std::span<const float> values, GreyScale scale, Binarize how, Random& random,
              std::span<std::uint64_t> bits);

}  // namespace tempera
