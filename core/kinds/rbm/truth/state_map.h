#pragma once

#include <array>

#include "data/data_set.h"
#include "formats/arrays/array.h"
#include "kinds/rbm/model/model.h"

namespace tempera {

// 4x4 images by their lit pixels in the left half (x) and in the right half (y).
namespace mode_map {

inline constexpr ImageShape kShape{4, 4};
inline constexpr std::uint64_t kLeft = 0x3333;
inline constexpr std::uint64_t kRight = 0xCCCC;
inline constexpr int kSide = 9;
inline constexpr int kCells = kSide * kSide;

inline int cellOf(std::uint64_t image) {
    return std::popcount(image & kRight) * kSide + std::popcount(image & kLeft);
}

}  // namespace mode_map

// Gives each visible state a place: on the grid, or along the data's first two principal
// components.
class StateMap {
public:
    using Place = std::array<float, 2>;

    StateMap(const BitMatrix& data, bool onGrid);

    Place placeOf(BitRow state) const;
    const Array& dataFrame() const { return data_; }  // As tracks::kMapData.

private:
    std::vector<Place> moves_;  // That each lit unit adds.
    Place origin_{};
    Array data_;
};

// float [each hidden unit, the visible biases, the hot end][each pixel, the hidden unit's bias]
Array modelFrame(const Parameters& model, std::span<const float> hotEnd);

// The cells that block Gibbs visits at `beta` from a random image of `cell`, that one first.
std::vector<int> droppedParticle(const Array& model, double beta, int cell, int sweeps,
                                 std::uint64_t seed);

}  // namespace tempera
