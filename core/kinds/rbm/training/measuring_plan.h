#pragma once

#include "data/data_set.h"
#include "settings/settings.h"

namespace tempera {

// Fills in how long and how often a training run is diagnosed and estimated, so that each takes a
// bounded share of the work. The costs are reckoned from the sizes and not timed, so that a run
// records the same points on every machine.
void planMeasuring(Settings& settings, const DataSummary& data);

}  // namespace tempera
