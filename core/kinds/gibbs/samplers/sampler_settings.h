#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "settings/schema.h"

namespace tempera {

// The keys under [sampler]: the workers of kind "async", and those that serve an RBM.
std::vector<Setting> samplerSettings();

// Keys that do not apply are left out, so that changing one does not disturb the sampler. Throws
// InputError.
GibbsOptions gibbsOptions(const Settings& settings, int blocks);

GibbsOptions::Transport transportOf(const Settings& settings);

// Under MPI there is a worker for each rank. Throws InputError if mpirun has started none.
void takeWorkersFromRanks(Settings& settings);

// Of one chain, the messages in flight included.
double gibbsMemoryBytes(const GibbsOptions& options, double coordinates, double blockSize);

// "4 asynchronous workers"
std::string samplerInWords(const GibbsOptions& options);

}  // namespace tempera
