#pragma once

#include "kinds/topics/lda.h"
#include "record/frame.h"

namespace tempera {

namespace frames {
extern const Frame<std::uint8_t> kTopWords;
}  // namespace frames

Tensor<std::uint8_t> topWordsFrame(const TopicCounts& counts, std::span<const int> topics,
                                   const std::vector<std::string>& vocabulary);
std::vector<std::vector<std::string>> topWordsIn(const TensorView<std::uint8_t>& frame);

}  // namespace tempera
