#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

// In a round, each worker sweeps its own blocks some times against frozen values of the others';
// then all exchange. With a worker for each coordinate this is Jacobi sampling.
class SynchronousGibbs final : public GibbsChain {
public:
    SynchronousGibbs(const Target& target, const GibbsOptions& options, const Start& start)
        : GibbsChain(target, options, start, 1) {}

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;
    void sweepOwn(const Target& target, int worker, BlockSampler& own, Point& working);

    std::vector<Point> working_;  // One for each thread.
    Point next_;
};

void sweepBlocks(const Target& target, const std::vector<int>& blocks, int sweeps,
                 BlockSampler& blockSampler, Point& state);

// A worker's sweeps show as one update, and only the first few workers as exchanging.
void noteExchange(const Partition& partition, int workers, std::int64_t round, WorkerLog& log);

}  // namespace tempera
