#pragma once

#include "kinds/rbm/model/chains.h"
#include "numeric/unit_matrix.h"
#include "record/frame.h"
#include "settings/key.h"

namespace tempera {

extern const Key<int> kPictures;

// A picture's pixel holds its state in the lowest bit, and above it p(v | h) in 127ths.
inline constexpr int kGreyLevels = 127;
inline bool stateOfPixel(std::uint8_t pixel) {
    return (pixel & 1U) != 0;
}
inline float probabilityOfPixel(std::uint8_t pixel) {
    return static_cast<float>(pixel >> 1U) / kGreyLevels;
}

namespace frames {
extern const Frame<std::uint8_t> kExamples;
extern const Frame<std::uint8_t> kSamples;
extern const Frame<float> kFilters;
}  // namespace frames

// The chains 0, stride, 2 * stride and so on, with p(v | h) at each one's temperature.
Tensor<std::uint8_t> picturesOfChains(const Rbm& model, const Chains& chains, int count,
                                      int stride = 1);
Tensor<std::uint8_t> picturesOfData(const UnitMatrix& data, int count);
Tensor<float> picturesOfFilters(const Rbm& model, int most);

}  // namespace tempera
