#pragma once

#include "settings/schema.h"
#include "studies/two_peaks.h"

// The keys under [peaks], for the kind "peaks".
namespace tempera {

std::vector<Setting> peakSettings();
PeakWalkOptions peakWalkOptions(const Settings& settings);

}  // namespace tempera
