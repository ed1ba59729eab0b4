#pragma once

#include "kinds/density/two_peaks.h"
#include "settings/schema.h"

// The keys under [peaks], for the kind "peaks".
namespace tempera {

std::vector<Setting> peakSettings();
PeakWalkOptions peakWalkOptions(const Settings& settings);

}  // namespace tempera
