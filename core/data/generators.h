#pragma once

#include <cstdint>

#include "data/data_set.h"

namespace tempera {

struct GeneratorOptions {
    int examples = 0;  // In the training set, and again in the test set.
    double flip = 0;   // The chance that each pixel is inverted.
    std::uint64_t seed = 0;
};

// 4x4 images: all off, all on, left half on, right half on (after Desjardins and others 2010).
DataSet fourModes(const GeneratorOptions& options);

inline constexpr int kLargestBarsSide = 8;

// Square images in which whole rows, or else whole columns, are on or off by a fair coin.
DataSet barsAndStripes(int side, const GeneratorOptions& options);

}  // namespace tempera
