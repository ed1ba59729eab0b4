#pragma once

#include <filesystem>

#include "record/frame.h"

namespace tempera {

namespace series {
inline constexpr const char* kPerplexity = "perplexity";
inline constexpr const char* kSamplePerplexity = "sample_perplexity";
}  // namespace series

namespace frames {
extern const Frame<double> kTopicShares;
extern const Frame<float> kTopicPictures;
}  // namespace frames

// The settings that learn the topics of this file or folder.
Settings learningTopics(const std::filesystem::path& corpus);

}  // namespace tempera
