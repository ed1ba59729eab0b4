#pragma once

#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/samplers/partition.h"

namespace tempera {

// What synchronous workers do on any transport.

void sweepBlocks(const Target& target, const std::vector<int>& blocks, int sweeps,
                 BlockSampler& blockSampler, Point& state);

// A worker's sweeps show as one update, and only the first few workers as exchanging.
void noteExchange(const Partition& partition, int workers, std::int64_t round, WorkerLog& log);

}  // namespace tempera
