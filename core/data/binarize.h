#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "data/data_set.h"
#include "numeric/quick_random.h"

namespace tempera {

enum class Binarize : std::uint8_t { Threshold, Sample, Resample };

inline constexpr int kWhite = 255;  // The grey level of a pixel that is surely on.

// The values that stand for an off and an on pixel.
struct GreyScale {
    float off = 0;
    float on = 1;

    float levelOf(float value) const { return std::clamp((value - off) / (on - off), 0.F, 1.F); }

    // The usual scale that holds these extremes: 0 to 1, -1 to 1, 0 to 16 or 0 to 255.
    static GreyScale covering(float least, float most);

    bool operator==(const GreyScale&) const = default;
};

// Adds a row. A binary unit is on above the middle of the scale, or with a probability equal to its
// grey level. A real-valued one is taken as it is.
void appendExample(std::span<const float> values, GreyScale scale, Binarize how, Random& random,
                   Examples& examples);

// Draws bits, which must all be off, from grey levels.
void drawPixels(std::span<const std::uint8_t> grey, QuickRandom& random,
                std::span<std::uint64_t> bits);

}  // namespace tempera
