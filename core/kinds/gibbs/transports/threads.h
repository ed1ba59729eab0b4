#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

// Real threads on one state, with no locks. Each draws the blocks that it owns from whatever it
// finds there. The acceptance probability compares that field with a second reading of it.
class HogwildGibbs final : public GibbsChain {
public:
    HogwildGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : GibbsChain(target, options, start, 1) {}

private:
    struct Progress;
    class Thread;

    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;
};

}  // namespace tempera
