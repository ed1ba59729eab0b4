#pragma once

#include "engine/experiment/experiment.h"

namespace tempera {

// The experiment with an arm for each method in place of its own, built on the settings of the
// given arm. In RBM training, all make the same number of Gibbs sweeps in an update.
Experiment comparingMethods(const Experiment& experiment, std::size_t arm = 0);

}  // namespace tempera
