#pragma once

#include "data/data_set.h"
#include "engine/experiment/experiment.h"

// Experiments that suit the user's own data. `keys` are the settings that say what that is.
namespace tempera {

Experiment learningFile(const Settings& keys, const DataSummary& data);
Experiment learningPatterns(const Settings& keys);

}  // namespace tempera
