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

// As it is shown, from 1. Where the number of topics is fixed there are no origins, and each has
// that of its place.
inline int numberOfTopic(const std::optional<FrameView<std::int64_t>>& origins, int place) {
    return 1 + (origins && place < origins->extent(0) ? static_cast<int>(origins->row(place)[0])
                                                      : place);
}

}  // namespace tempera
