#pragma once

#include <cstdint>

#include "cluster/transport.h"

namespace tempera {

// What every Gibbs sampler has. Each keeps its further options to itself.
struct GibbsOptions {
    enum Timing : std::uint8_t {
        Sequential,    // Each draw sees all earlier ones.
        Synchronous,   // Workers sweep, and then all exchange.
        Asynchronous,  // Workers never wait.
    };

    Timing timing = Asynchronous;
    int workers = 4;  // At most one for each block.
    Transport transport = Transport::Simulated;
    bool keepsAll = true;          // Otherwise a worker's copy has only what it needs.
    bool areCopiesChains = false;  // Each of its own, so that parts of two make no state.

    bool isAsynchronous() const { return timing == Asynchronous; }
    bool isReal() const { return transport != Transport::Simulated; }
    double inRounds(std::int64_t step) const { return static_cast<double>(step) / workers; }

    bool operator==(const GibbsOptions&) const = default;
};

}  // namespace tempera
