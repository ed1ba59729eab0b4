#pragma once

#include <cstdint>

#include "kinds/gibbs/samplers/asynchronous_gibbs.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/transports/copying_chain.h"
#include "kinds/gibbs/transports/simulated_network.h"

namespace tempera {

// Asynchronous workers that take turns at random, on a simulated network.
class MessagePassingGibbs final : public CopyingChain {
public:
    struct Options {
        AsynchronousWorker::Rule rule;
        double transmit = 1;
        Delays delays;
        bool lockstep = false;
        double slowdown = 1;  // Of the last worker.

        bool operator==(const Options&) const = default;
    };

    MessagePassingGibbs(const Start& start, const Options& own)
        : CopyingChain(start),
          own_(own),
          network_(start, own.transmit, own.delays),
          lastUpdates_(start.options.workers, -1) {}

    void archive(const Archive& archive) override;

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    Options own_;
    SimulatedNetwork network_;
    std::vector<std::int64_t> lastUpdates_;
};

}  // namespace tempera
