#pragma once

// What is recorded to compare a sampler with the truth. The names are part of the JSON output and
// of run files.
namespace tempera::tracks {

// Frames of features.
inline constexpr const char* kFeatureNames = "feature_names";  // bytes, each ended by 0; at step 0
inline constexpr const char* kFeatureMeans = "feature_means";  // float [data, model][feature]
// float [pair][the two features, then their correlation in the data and in the model]
inline constexpr const char* kFeaturePairs = "feature_pairs";

}  // namespace tempera::tracks
