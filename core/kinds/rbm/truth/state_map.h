#pragma once

#include <array>

#include "data/data_set.h"
#include "kinds/rbm/model/model.h"
#include "record/tensor.h"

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

    StateMap(const UnitMatrix& data, bool onGrid);

    Place placeOf(const UnitRow& state) const;
    const Tensor<float>& dataFrame() const { return data_; }  // As frames::kMapData.

private:
    std::vector<Place> moves_;  // That each unit adds, times its value.
    Place origin_{};
    Tensor<float> data_;
};

// As frames::kMapModel.
Tensor<float> modelFrame(const Parameters& model, std::span<const float> hotEnd);

// The cells that block Gibbs visits at `beta` from a random image of `cell`, that one first.
std::vector<int> droppedParticle(const TensorView<float>& model, double beta, int cell, int sweeps,
                                 std::uint64_t seed);

}  // namespace tempera
