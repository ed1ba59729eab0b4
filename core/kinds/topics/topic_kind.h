#pragma once

#include <filesystem>

#include "kinds/gibbs/targets/target_type.h"

namespace tempera {

namespace series {
inline constexpr const char* kPerplexity = "perplexity";
inline constexpr const char* kSamplePerplexity = "sample_perplexity";
// Of the HDP. All but the first count from the start.
inline constexpr const char* kTopicCount = "topics";
inline constexpr const char* kTopicsOpened = "topics_opened";
inline constexpr const char* kTopicsMerged = "topics_merged";
inline constexpr const char* kSweepsAtCap = "sweeps_at_cap";
}  // namespace series

namespace frames {
extern const Frame<double> kTopicShares;
extern const Frame<float> kTopicPictures;
extern const Frame<std::int64_t> kTopicOrigins;
}  // namespace frames

// They are chosen among the targets, but the kind of topic models takes over from there.
std::vector<TargetType> topicTargets();

// The settings that learn the topics of this file or folder.
Settings learningTopics(const std::filesystem::path& corpus);

}  // namespace tempera
