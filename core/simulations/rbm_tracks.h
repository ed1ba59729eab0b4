#pragma once

#include <cstdint>

// What RBM training records. The names are part of the JSON output and of run files.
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
inline constexpr const char* kModeChanges = "mode_changes";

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

}  // namespace tempera::tracks
