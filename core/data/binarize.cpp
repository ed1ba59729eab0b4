#include "data/binarize.h"

#include <cstring>

namespace tempera {

GreyScale GreyScale::covering(float least, float most) {
    for (const GreyScale usual : {GreyScale{0, 1}, {-1, 1}, {0, 16}, {0, 255}}) {
        if (least >= usual.off && most <= usual.on) return usual;
    }
    return {std::min(least, 0.F), std::max(most, 0.F)};
}

void appendExample(std::span<const float> values, GreyScale scale, Binarize how, Random& random,
                   Examples& examples) {
    UnitMatrix example = examples.pixels.blank(1);
    const std::span<const float> pixels = values.first(example.bits());
    const std::span<std::uint64_t> bits = example.row(0);
    const bool isDrawn = how != Binarize::Threshold;
    const float middle = scale.off / 2 + scale.on / 2;
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel) {
        const float value = pixels[pixel];
        bool on = value > middle;
        if (isDrawn && value > scale.off && value < scale.on)
            on = random.chance((double{value} - scale.off) / (double{scale.on} - scale.off));
        bits[pixel / kWordBits] |= std::uint64_t{on} << (pixel % kWordBits);
    }
    std::ranges::copy(values.subspan(pixels.size()), example.realsOf(0).begin());
    examples.pixels.append(example, example.allRows());
    examples.isRedrawn = how == Binarize::Resample;
    if (!isDrawn) return;
    const auto first = std::ssize(examples.grey);
    examples.grey.resize(first + pixels.size());
    std::ranges::transform(pixels, examples.grey.begin() + first, [&](float value) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is slow.
        return static_cast<std::uint8_t>(value > scale.off ? kWhite * scale.levelOf(value) + 0.5F
                                                           : 0);
    });
}

// Four pixels share a draw, and most of a picture is black.
void drawPixels(std::span<const std::uint8_t> grey, QuickRandom& random,
                std::span<std::uint64_t> bits) {
    constexpr std::size_t kGroup = 4;
    for (std::size_t first = 0; first < grey.size(); first += kGroup) {
        std::array<std::uint8_t, kGroup> levels{};
        if (first + kGroup <= grey.size()) {
            std::memcpy(levels.data(), &grey[first], kGroup);
        } else {
            std::ranges::copy(grey.subspan(first), levels.begin());
        }
        if (std::bit_cast<std::uint32_t>(levels) == 0) continue;
        std::uint64_t draws = random.bits();
        std::uint64_t on = 0;
        for (std::size_t place = 0; place < kGroup; ++place, draws >>= 16U)
            on |= std::uint64_t{((draws & 0xFFFFU) * kWhite >> 16U) < levels[place]} << place;
        bits[first / kWordBits] |= on << (first % kWordBits);
    }
}

}  // namespace tempera
