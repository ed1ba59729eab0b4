#pragma once

#include <vector>

#include "numeric/quick_random.h"

namespace tempera {

struct GibbsOptions {
    enum Method : std::uint8_t { Sequential, Synchronous, Async, AsyncMh };
    enum Transport : std::uint8_t { Simulated, Threads, Mpi };

    Method method = Async;
    int workers = 4;  // At most one for each block.
    bool fixedScan = false;
    int innerSweeps = 1;
    bool sharedMemory = false;
    double transmit = 1;
    int leastDelay = 0;  // In worker steps.
    int mostDelay = 0;
    bool lockstep = false;
    double slowdown = 1;  // Of the last worker.
    Transport transport = Simulated;
    bool keepsAll = true;  // Otherwise a worker's copy has only what it needs.
    // If there are any, delays follow these running sums over the bins of Staleness.
    std::vector<double> delayBins;

    bool isAsynchronous() const { return method == Async || method == AsyncMh; }
    bool isReal() const { return transport != Simulated; }
    double inRounds(std::int64_t step) const { return static_cast<double>(step) / workers; }
    int drawDelay(QuickRandom& random) const;
    bool operator==(const GibbsOptions&) const = default;
};

}  // namespace tempera
