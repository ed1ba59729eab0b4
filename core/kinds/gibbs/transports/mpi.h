#pragma once

#include <cstdint>

#include "cluster/ranks.h"
#include "kinds/gibbs/samplers/asynchronous_gibbs.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/transports/copying_chain.h"

namespace tempera {

// A worker on each rank of MPI: an asynchronous one, or one that sweeps between exchanges. Throws
// InputError unless there are enough ranks.
class RankGibbs final : public CopyingChain {
public:
    struct Options {
        AsynchronousWorker::Rule rule;
        double transmit = 1;
        int innerSweeps = 0;  // Between two exchanges, for synchronous workers.

        bool operator==(const Options&) const = default;
    };

    RankGibbs(const Start& start, Options own)
        : CopyingChain(start), own_(own), ranks_(&Ranks::needed(start.options.workers)) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    Options own_;
    Ranks* ranks_;
};

RankTask::Type gibbsRankTask();

}  // namespace tempera
