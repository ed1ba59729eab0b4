#include "kinds/gibbs/samplers/sampler.h"
#include "settings/settings.h"

namespace tempera {
namespace {

// Ordinary Gibbs sampling: each draw sees all earlier ones. Its rounds are as long as the workers'
// would be, so that the two compare at equal work.
class SequentialGibbs final : public GibbsChain {
public:
    SequentialGibbs(const Start& start, Scan scan) : GibbsChain(start), scan_(scan) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t /*most*/) override {
        for (int turn = 0; turn < options().workers; ++turn) {
            const std::int64_t now = firstStepOfRound() + turn;
            const int block = scan_ == Scan::Fixed ? static_cast<int>(now % target.blocks())
                                                   : random().below(target.blocks());
            const Draw drawn = blockSampler().propose(target, state(), block);
            log.judged(1, drawn.values[0] != state()[target.coordinates(block).begin]);
            put(target, block, drawn.values, mutableCopy());
            if (log.keepsEvents()) log.note({WorkerEvent::Update, inRounds(now), 0, block});
        }
        return 1;
    }

    Scan scan_;
};

Sampler configureSequential(const Settings& settings, GibbsOptions options) {
    return {.options = options,
            .factory = GibbsFactory::of<SequentialGibbs>(settings[kScan]),
            .manner = "sequential"};
}

}  // namespace

SamplerType sequentialGibbs() {
    return {.choice = {"sequential", "Sequential"},
            .timing = GibbsOptions::Sequential,
            .keys = {kScan},
            .configure = configureSequential};
}

}  // namespace tempera
