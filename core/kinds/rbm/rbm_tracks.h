#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

// What training and sampling an RBM record. The names are part of the JSON output and of run files.
namespace tempera::tracks {

// Series. The three scores are of the training set; a held-out set adds its suffix.
inline constexpr const char* kLogLikelihood = "log_likelihood";
inline constexpr const char* kPseudoLikelihood = "pseudo_likelihood";
inline constexpr const char* kReconstructionError = "reconstruction_error";
inline constexpr const char* kTestSuffix = "_test";
inline constexpr const char* kValidationSuffix = "_validation";
inline constexpr const char* kRate = "rate";
inline constexpr const char* kSwapAcceptance = "swap_acceptance";
inline constexpr const char* kRoundTrips = "round_trips";
inline constexpr const char* kLowestSwapAcceptance = "lowest_swap_acceptance";
inline constexpr const char* kBarrier = "barrier";
inline constexpr const char* kSuggestedReplicas = "suggested_replicas";
inline constexpr const char* kTripAcceptance = "trip_acceptance";
inline constexpr const char* kModeChanges = "mode_changes";

// Estimates add to the name of the log-likelihood and its set.
inline constexpr const char* kAisSuffix = "_ais";
inline constexpr const char* kReverseSuffix = "_reverse";
inline constexpr const char* kBaselineSuffix = "_baseline";  // Of independent pixels.
inline constexpr const char* kAisError = "ais_standard_error";
inline constexpr const char* kReverseError = "reverse_standard_error";
// For a source of samples, as evaluate.samples_from names it. Its error's name adds the suffix.
inline std::string parzenSeries(std::string source) {
    std::ranges::replace(source, '-', '_');
    return "parzen_" + source;
}
inline constexpr const char* kErrorSuffix = "_standard_error";
inline constexpr const char* kParzenSigma = "parzen_sigma";

// Frames of pictures: bytes, whose last index is the pixel.
inline constexpr const char* kExamples = "examples";           // [example], at step 0 only
inline constexpr const char* kSamples = "samples";             // [chain]
inline constexpr const char* kFilm = "film";                   // [picture][chain]
inline constexpr const char* kLadderStates = "ladder_states";  // [rung]

// A pixel holds its state in the lowest bit, and above it p(v | h) in 127ths.
inline constexpr int kGreyLevels = 127;
inline bool stateOfPixel(std::uint8_t pixel) {
    return (pixel & 1U) != 0;
}
inline float probabilityOfPixel(std::uint8_t pixel) {
    return static_cast<float>(pixel >> 1U) / kGreyLevels;
}

// Other frames. Tracks are thinned separately, so each frame can be read without the others.
// Counts are totals, so the difference of two frames covers all steps between them.
inline constexpr const char* kFilters = "filters";                // float [hidden unit][pixel]
inline constexpr const char* kSwaps = "swaps";                    // uint16 [recent scan][rung]
inline constexpr const char* kSwapCounts = "swap_counts";         // int64 [tried, accepted][pair]
inline constexpr const char* kModeTrace = "mode_trace";           // uint8 [recent step][chain]
inline constexpr const char* kModeCounts = "mode_counts";         // int64 [chain][mode]
inline constexpr const char* kEnergyTrace = "free_energy_trace";  // float [recent step][chain]

// Frames of a ladder. ParticlePaths describes the first three.
inline constexpr const char* kFlow = "flow";             // int64 [from cold, from hot][rung]
inline constexpr const char* kStays = "stays";           // int64 [particle][rung]
inline constexpr const char* kTripTimes = "trip_times";  // float [recent round trip]
inline constexpr const char* kBetas = "betas";           // double [rung]
// float [rung][the least energy, the greatest, then the share of recent scans in each bin between]
inline constexpr const char* kEnergyHistograms = "energy_histograms";
inline constexpr int kEnergyBins = 16;

}  // namespace tempera::tracks
