#pragma once

#include "kinds/density/two_peaks.h"
#include "settings/key.h"

namespace tempera {

extern const Key<int> kPeakTemperatures;
extern const Key<int> kPeakChains;

// The keys under [peaks].
Keys peakKeys();
PeakWalkOptions peakWalkOptions(const Settings& settings);

}  // namespace tempera
