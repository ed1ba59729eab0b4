#include "data/generators.h"

#include <bit>
#include <cmath>
#include <vector>

#include "numeric/random.h"

namespace tempera {
namespace {

// An equal mixture of patterns of at most 64 pixels; a pattern may be listed more than once.
struct Mixture {
    ImageShape shape;
    std::vector<std::uint64_t> patterns;
};

int distance(std::uint64_t first, std::uint64_t second) {
    return std::popcount(first ^ second);
}

Examples noisyCopies(const Mixture& mixture, const GeneratorOptions& options, Purpose purpose) {
    Random random({options.seed, purpose});
    const std::vector<int> order = random.permutation(static_cast<int>(mixture.patterns.size()));
    Examples examples{UnitMatrix(options.examples, mixture.shape.pixels()), {}};
    for (int row = 0; row < options.examples; ++row) {
        std::uint64_t image = mixture.patterns[order[row % order.size()]];
        for (int pixel = 0; pixel < mixture.shape.pixels(); ++pixel) {
            image ^= std::uint64_t{random.chance(options.flip)} << pixel;
        }
        examples.pixels.row(row)[0] = image;
    }
    return examples;
}

// The sum of p log p over all images, where that sum is short enough to take.
std::optional<double> negativeEntropy(const Mixture& mixture, double flip) {
    constexpr int kMostEnumeratedPixels = 16;
    const int pixels = mixture.shape.pixels();
    std::vector<double> chanceAtDistance(pixels + 1);
    for (int d = 0; d <= pixels; ++d) {
        chanceAtDistance[d] = std::pow(flip, d) * std::pow(1 - flip, pixels - d);
    }
    const auto count = static_cast<double>(mixture.patterns.size());
    const auto probability = [&](std::uint64_t image) {
        double sum = 0;
        for (const auto pattern : mixture.patterns) {
            sum += chanceAtDistance[distance(image, pattern)];
        }
        return sum / count;
    };
    double total = 0;
    if (flip == 0) {
        for (const auto pattern : mixture.patterns) total += std::log(probability(pattern)) / count;
        return total;
    }
    if (pixels > kMostEnumeratedPixels) return std::nullopt;
    for (std::uint64_t image = 0; image < std::uint64_t{1} << pixels; ++image) {
        if (const double p = probability(image); p > 0) total += p * std::log(p);
    }
    return total;
}

DataSet generated(const std::string& name, const Mixture& mixture,
                  const GeneratorOptions& options) {
    DataSet data;
    data.summary.name = name;
    data.summary.shape = mixture.shape;
    data.summary.ceiling = negativeEntropy(mixture, options.flip);
    data.train = noisyCopies(mixture, options, Purpose::TrainingData);
    data.test = noisyCopies(mixture, options, Purpose::TestData);
    return data;
}

// The pixels that must flip before each of these lines is all on or all off.
int distanceToEven(std::uint64_t image, const std::vector<std::uint64_t>& lines) {
    int flips = 0;
    for (const std::uint64_t line : lines) {
        flips += std::min(std::popcount(image & line), std::popcount(~image & line));
    }
    return flips;
}

}  // namespace

DataSet fourModes(const GeneratorOptions& options) {
    const Mixture mixture{{4, 4}, {0x0000, 0xFFFF, 0x3333, 0xCCCC}};
    DataSet data = generated("four-modes", mixture, options);
    data.summary.modeNames = {"all off", "all on", "left half", "right half"};
    data.summary.modeRule = "the nearest pattern";
    // A half with four pixels on goes by its corner, so that ties favour no mode.
    data.modeOf = [](const UnitRow& state) {
        const BitRow image = state.bits;
        const auto isOn = [&](std::uint64_t half, std::uint64_t corner) {
            return 2 * std::popcount(image[0] & half) + std::popcount(image[0] & corner) > 8;
        };
        const bool left = isOn(0x3333, 0x0001);
        const bool right = isOn(0xCCCC, 0x0008);
        return (left == right ? 0 : 2) + (right ? 1 : 0);
    };
    return data;
}

DataSet barsAndStripes(int side, const GeneratorOptions& options) {
    std::vector<std::uint64_t> rows(side);
    std::vector<std::uint64_t> columns(side);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        rows[pixel / side] |= std::uint64_t{1} << pixel;
        columns[pixel % side] |= std::uint64_t{1} << pixel;
    }
    Mixture mixture{{side, side}, {}};
    for (const auto& lines : {columns, rows}) {
        for (std::uint64_t lit = 0; lit < std::uint64_t{1} << side; ++lit) {
            std::uint64_t& image = mixture.patterns.emplace_back();
            forEachOn({&lit, 1}, [&](int line) { image |= lines[line]; });
        }
    }
    DataSet data = generated("bars-and-stripes", mixture, options);
    data.summary.modeNames = {"bars", "stripes", "either"};
    data.summary.modeRule = "the nearest pattern";
    data.modeOf = [rows, columns](const UnitRow& state) {
        const BitRow image = state.bits;
        const int lead = distanceToEven(image[0], rows) - distanceToEven(image[0], columns);
        if (lead == 0) return 2;
        return lead > 0 ? 0 : 1;
    };
    return data;
}

}  // namespace tempera
