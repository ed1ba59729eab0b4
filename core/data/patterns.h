#pragma once

#include "data/generators.h"
#include "numeric/random.h"
#include "settings/key.h"

// Data that is drawn by hand: noisy copies of a few patterns, which are its modes.
namespace tempera {

extern const TextKey kDataPatterns;
extern const ListKey kDataWeights;
extern const ListKey kDataNoise;

struct Pattern {
    std::vector<bool> pixels;  // Row by row.
    double weight = 1;
    double noise = 0;  // The chance that each pixel is inverted.

    bool operator==(const Pattern&) const = default;
};

struct Drawing {
    static constexpr int kLongestSide = 32;
    static constexpr int kMostPatterns = 16;

    ImageShape shape;
    std::vector<Pattern> patterns;

    // The share of the examples that are copies of this pattern.
    double shareOf(const Pattern& pattern) const;
    // Crops the patterns, or adds blank pixels below and to the right.
    void resize(ImageShape size);

    bool operator==(const Drawing&) const = default;
};

// To and from the keys under [data]. The first throws InputError.
Drawing drawingIn(const Settings& settings);
Settings keysOf(const Drawing& drawing);

// The patterns occur in their exact shares, as nearly as whole numbers allow, in a random order.
Examples copiesOf(const Drawing& drawing, int count, Random random);

DataSet drawnData(const Drawing& drawing, const GeneratorOptions& options);

}  // namespace tempera
