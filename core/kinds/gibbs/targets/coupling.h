#pragma once

#include "kinds/gibbs/targets/ising.h"
#include "kinds/gibbs/transports/delays.h"
#include "numeric/random.h"
#include "numeric/thread_pool.h"

// The mixing time of the Ising model under stale reads (De Sa, Olukotun and Re 2016).
namespace tempera {

// Updates until an all-up and an all-down chain, sharing all randomness, have met for good.
// Infinite if that takes more than `limit`.
double couplingTime(const Ising& model, const Delays& delay, StreamKey key, std::int64_t limit,
                    const ThreadPool& pool);

// tau = n (E exp(delay / n) - 1), a little over the mean delay.
double effectiveDelay(int sites, const Delays& delay);

// The mixing time over that of the sequential sampler is predicted to be 1 + this times tau.
double slowingPerDelay(const Ising& model);

}  // namespace tempera
