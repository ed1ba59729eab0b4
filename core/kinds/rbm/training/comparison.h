#pragma once

#include "engine/experiment/experiment.h"

namespace tempera {

// An arm for tempering, PCD, fast PCD and CD, which all make the same number of Gibbs sweeps in an
// update.
void compareAtEqualCost(Experiment& compared, const Settings& settings);

}  // namespace tempera
