#pragma once

#include "kinds/rbm/methods/method.h"
#include "settings/settings.h"

namespace tempera {

// Each trip goes through these betas, which start at 1.
Method temperedTransitions(ChainOptions options, std::vector<double> betas);
bool makesTrips(const Settings& settings);

}  // namespace tempera
