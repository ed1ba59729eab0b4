#pragma once

#include <cstdint>

#include "kinds/gibbs/samplers/asynchronous_gibbs.h"
#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/targets/target.h"

namespace tempera {

// Real threads on one state, with no locks. Each draws the blocks that it owns from whatever it
// finds there. The acceptance probability compares that field with a second reading of it.
class HogwildGibbs final : public GibbsChain {
public:
    HogwildGibbs(const Start& start, AsynchronousWorker::Rule rule)
        : GibbsChain(start), rule_(rule) {}

private:
    struct Progress;
    class Thread;

    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;

    AsynchronousWorker::Rule rule_;
};

}  // namespace tempera
