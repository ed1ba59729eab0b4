#pragma once

#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/samplers/partition.h"
#include "kinds/gibbs/transports/network.h"

namespace tempera {

// A worker of asynchronous Gibbs, after Terenin, Simpson and Draper, on any network. It draws its
// own blocks under its own copy of the state, and sends them on. As a receiver it always computes
// the MH acceptance probability, as a diagnostic; the MH-corrected sampler also acts on it.
struct AsynchronousWorker {
    int worker;
    const GibbsOptions& options;
    const Subdomain& subdomain;
    const Target& target;  // As far as it holds it.
    Point& copy;
    std::int64_t& lastUpdate;
    BlockSampler& blockSampler;
    Network& network;

    // Times are in worker steps.
    void receive(std::int64_t now, WorkerLog& log) const;
    std::pair<int, Draw> update(std::int64_t now, WorkerLog& log) const;
};

}  // namespace tempera
