#pragma once

// What is recorded to compare a sampler with the truth. The names are part of the JSON output and
// of run files.
namespace tempera::tracks {

// Series. Burn-in also records kTotalVariation.
inline constexpr const char* kRelaxationTime = "relaxation_time";
inline constexpr const char* kPhaseError = "phase_error";
inline constexpr const char* kModeError = "mode_error";
inline constexpr const char* kChainModeError = "chain_mode_error";
inline constexpr const char* kRightShare = "right_share";
inline constexpr const char* kPeakChanges = "peak_changes";

// Frames of features.
inline constexpr const char* kFeatureMeans = "feature_means";  // float [data, model][feature]
// float [pair][the two features, then their correlation in the data and in the model]
inline constexpr const char* kFeaturePairs = "feature_pairs";

// Frames of the mode map.
inline constexpr const char* kMapData = "map_data";      // float [place][x, y, share]; at step 0
inline constexpr const char* kMapTrails = "map_trails";  // float [recent step][rung][chain][x, y]
inline constexpr const char* kMapModel = "map_model";    // As modelFrame() lays it out.
// double [rung][beta, then the probability of each cell if the map is a grid]
inline constexpr const char* kLandscapes = "landscapes";
// double [data, model, chain][mode]; the model's are NaN if it is too large to sum
inline constexpr const char* kModeShares = "mode_shares";

// Frames of burn-in: double [moment][sweeps, total variation, then the probability of each cell].
inline constexpr const char* kBurnIn = "burn_in";         // The last moment is the target.
inline constexpr const char* kBurnInNow = "burn_in_now";  // Of a fixed model: at the step's sweep.
inline constexpr int kBurnInHead = 2;

inline constexpr const char* kNextUpdate = "next_update";  // float, as UpdateStages lays it out

// Frames of two peaks, of the first chain.
inline constexpr const char* kPeakHistogram = "peak_histogram";  // double [x, density][bin]
inline constexpr const char* kPeakWalkers = "peak_walkers";      // double [beta, x][rung]

}  // namespace tempera::tracks
