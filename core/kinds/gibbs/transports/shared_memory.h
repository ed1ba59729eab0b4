#pragma once

#include <cstdint>
#include <utility>

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/targets/target.h"
#include "kinds/gibbs/transports/delays.h"
#include "record/archive.h"

namespace tempera {

// Hogwild Gibbs as De Sa, Olukotun and Re (2016) model it: there is one state, and each read of a
// block misses the last few writes, by a delay of its own. The acceptance probability compares the
// stale field with the true one.
class SharedMemoryGibbs final : public GibbsChain {
public:
    struct Options {
        bool testsDraws = false;  // By Metropolis-Hastings.
        Delays delays;
        double slowdown = 1;  // Of the last worker.

        bool operator==(const Options&) const = default;
    };

    SharedMemoryGibbs(const Start& start, const Options& own);

    void archive(const Archive& archive) override;

private:
    std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) override;
    void readStale(const Target& target, int worker, int block, std::int64_t now, WorkerLog& log);
    void remember(const Target& target, int block, std::int64_t now);
    std::size_t slotOf(std::int64_t step) const { return step % std::ssize(earlierWrites_); }

    Options own_;
    std::vector<std::int64_t> lastWrites_;  // By block; -1 for none.
    // For each recent step: when its block was written before, and what it held.
    std::vector<std::int64_t> earlierWrites_;
    Point overwritten_;
    std::vector<std::pair<int, double>> patched_;  // True values, while stale ones stand in.
};

}  // namespace tempera
