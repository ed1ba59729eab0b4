#pragma once

#include "output.h"
#include "record/recording.h"

namespace tempera {

// Compute seconds vary from run to run, so they are there only with `timing`.
Json armAsJson(const ArmRecording& arm, bool timing);

void printSummary(const Recording& recording);

}  // namespace tempera
