#pragma once

#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/samplers/partition.h"
#include "kinds/gibbs/transports/network.h"

namespace tempera {

// A worker of asynchronous Gibbs, after Terenin, Simpson and Draper, on any network. It draws its
// own blocks under its own copy of the state, and sends them on. Times are in worker steps.
struct AsynchronousWorker {
    struct Rule {
        bool testsMessages = false;  // Otherwise MH acceptance is only a diagnostic.
        bool drawsAfresh = false;    // For each receiver. Otherwise all get the draw that it keeps.
        bool inOrder = false;        // Otherwise it picks among its blocks at random.

        bool operator==(const Rule&) const = default;
    };

    // A step is these two. The second gives the block's number in the whole target, and the draw.
    void receive(std::int64_t now, WorkerLog& log) const;
    std::pair<int, Draw> update(std::int64_t now, WorkerLog& log) const;

    int worker = 0;
    Rule rule;
    const GibbsOptions& options;
    const Subdomain& subdomain;
    const Target& target;  // As far as it holds it.
    Point& copy;
    std::int64_t& lastUpdate;
    BlockSampler& sampler;
    Network& network;

private:
    bool accepts(const Message& message, std::int64_t now, WorkerLog& log) const;
    void broadcast(int block, const Draw& draw, std::int64_t now, WorkerLog& log) const;
};

}  // namespace tempera
