#include "data/binarize.h"

namespace tempera {

GreyScale GreyScale::covering(float least, float most) {
    for (const GreyScale usual : {GreyScale{0, 1}, {-1, 1}, {0, 16}, {0, 255}}) {
        if (least >= usual.off && most <= usual.on) return usual;
    }
    return {std::min(least, 0.F), std::max(most, 0.F)};
}

void binarize(std::span<const float> values, GreyScale scale, Binarize how, Random& random,
              std::span<std::uint64_t> bits) {
    const float middle = scale.off / 2 + scale.on / 2;
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        const float value = values[pixel];
        bool on = value > middle;
        if (how == Binarize::Sample && value > scale.off && value < scale.on) {
            on = random.chance((double{value} - scale.off) / (double{scale.on} - scale.off));
        }
        bits[pixel / kWordBits] |= std::uint64_t{on} << (pixel % kWordBits);
    }
}

}  // namespace tempera
