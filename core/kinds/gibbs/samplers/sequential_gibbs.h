#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

// Ordinary Gibbs sampling: each draw sees all earlier ones. Its rounds are as long as the workers'
// would be, so that the two compare at equal work.
class SequentialGibbs final : public GibbsChain {
public:
    SequentialGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : GibbsChain(target, options, start, 1) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t /*most*/) override {
        for (int turn = 0; turn < options().workers; ++turn) {
            const std::int64_t now = firstStepOfRound() + turn;
            const int block = options().fixedScan ? static_cast<int>(now % target.blocks())
                                                  : random().below(target.blocks());
            const Draw drawn = blockSampler().propose(target, state(), block);
            log.judged(1, drawn.values[0] != state()[target.coordinates(block).begin]);
            put(target, block, drawn.values, mutableCopy());
            if (log.keepsEvents()) log.note({WorkerEvent::Update, inRounds(now), 0, block});
        }
        return 1;
    }
};

}  // namespace tempera
