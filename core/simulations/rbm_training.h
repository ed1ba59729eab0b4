#pragma once

#include <memory>

#include "data/data_set.h"
#include "record/simulation.h"

namespace tempera {

// The simulation of kind "rbm", from resolved settings.
std::unique_ptr<Simulation> makeRbmTraining(const Settings& settings,
                                            std::shared_ptr<const DataSet> data);

// The same, going on from a state that was saved under these settings.
std::unique_ptr<Simulation> restoreRbmTraining(const Settings& settings,
                                               std::shared_ptr<const DataSet> data,
                                               const State& state);

}  // namespace tempera
