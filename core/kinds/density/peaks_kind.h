#pragma once

#include "record/frame.h"

// What is recorded of the first chain on two peaks.
namespace tempera {

namespace series {
inline constexpr const char* kRightShare = "right_share";
inline constexpr const char* kPeakChanges = "peak_changes";
}  // namespace series

namespace frames {
extern const Frame<double> kPeakHistogram;
extern const Frame<double> kPeakWalkers;
extern const Frame<float> kPeakPaths;
}  // namespace frames

}  // namespace tempera
