#pragma once

#include "cluster/ranks.h"
#include "kinds/gibbs/transports/copying_chain.h"

namespace tempera {

// A worker on each rank of MPI: a AsynchronousWorker, or one that sweeps between exchanges. Throws
// InputError unless there are enough ranks.
class RankGibbs final : public CopyingChain {
public:
    RankGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : CopyingChain(target, options, start), ranks_(&Ranks::needed(options.workers)) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    Ranks* ranks_;
};

std::unique_ptr<RankTask> makeGibbsTask(Packet setup);

}  // namespace tempera
