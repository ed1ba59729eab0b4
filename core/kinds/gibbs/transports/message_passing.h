#pragma once

#include "kinds/gibbs/transports/copying_chain.h"
#include "kinds/gibbs/transports/simulated_network.h"

namespace tempera {

// Peers that take turns at random, on a simulated network.
class MessagePassingGibbs final : public CopyingChain {
public:
    MessagePassingGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : CopyingChain(target, options, start),
          network_(target, options, start.key),
          lastUpdates_(options.workers, -1) {}

    void archive(const Archive& archive) override;

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    SimulatedNetwork network_;
    std::vector<std::int64_t> lastUpdates_;
};

}  // namespace tempera
