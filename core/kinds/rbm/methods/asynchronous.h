#pragma once

#include "data/data_set.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/rbm/methods/method.h"
#include "settings/schema.h"

namespace tempera {

Method asynchronous(ChainOptions options, const Sampler& workers);
bool workersDrawSamples(const Settings& settings);

// The keys under [sampler] that hold for workers on an RBM, which are always simulated.
Keys workerKeys();
// Those workers, with the units of the model to share out.
Sampler workersOnModel(const Settings& settings, const DataSummary& data);

}  // namespace tempera
