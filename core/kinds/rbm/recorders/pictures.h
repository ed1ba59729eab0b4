#pragma once

#include "kinds/rbm/model/chains.h"
#include "kinds/rbm/stack/layers.h"
#include "record/frame.h"
#include "settings/key.h"

// A picture has a byte for each bit: its state in the lowest bit, and above that p(v | h) in
// 127ths. Then each real-valued unit has two floats, its state and its mean. In a stack, pictures
// are of the bottom layer.
namespace tempera {

extern const Key<int> kPictures;

namespace frames {
extern const Frame<std::uint8_t> kExamples;
extern const Frame<std::uint8_t> kSamples;
extern const Frame<float> kFilters;
}  // namespace frames

FrameAxis pictureAxis();
int bytesInPicture(int units, int reals);

enum class Pixels : std::uint8_t { States, Probabilities };
// The levels of all the pictures' units, one picture after another.
std::vector<float> levelsOfPictures(std::span<const std::uint8_t> pictures, const DataSummary& data,
                                    Pixels pixels);

// The chains 0, stride, 2 * stride and so on, with p(v | h) at each one's temperature.
Tensor<std::uint8_t> picturesOfChains(const Rbm& model, const Layers& below, const Chains& chains,
                                      int count, int stride = 1);
Tensor<std::uint8_t> picturesOfData(const UnitMatrix& data, int count);
Tensor<float> picturesOfFilters(const Rbm& model, int most);

}  // namespace tempera
