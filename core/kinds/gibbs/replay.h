#pragma once

#include "engine/run.h"

namespace tempera {

// Whether an arm has real workers that have timed their reads.
bool hasMeasuredDelays(const ArmRecording& arm);

// Those arms again, simulated, with delays drawn from what each measured. Throws InputError if
// there are none.
Experiment replayingDelays(const Run& run);

}  // namespace tempera
