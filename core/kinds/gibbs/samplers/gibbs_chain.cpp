#include "kinds/gibbs/samplers/gibbs_chain.h"

#include "kinds/gibbs/samplers/sequential_gibbs.h"
#include "kinds/gibbs/samplers/synchronous_gibbs.h"
#include "kinds/gibbs/transports/message_passing.h"
#include "kinds/gibbs/transports/mpi.h"
#include "kinds/gibbs/transports/shared_memory.h"
#include "kinds/gibbs/transports/threads.h"

namespace tempera {

GibbsChain::GibbsChain(const Target& target, GibbsOptions options, const Start& start, int copies)
    : options_(std::move(options)),
      partition_(start.partition),
      copies_(copies, start.state),
      blockSampler_(target, start.key),
      round_(start.round) {
    if (!partition_) retarget(target);
}

int GibbsChain::randomWorker() {
    const double weights = options_.workers - 1 + 1 / options_.slowdown;
    return std::min(options_.workers - 1, static_cast<int>(random().uniform() * weights));
}

Point GibbsChain::ownersState(const Target& target) const {
    Point owned = state();
    for (int worker = 1; worker < std::ssize(copies_); ++worker) {
        for (const int block : blocksOf(worker)) {
            const Range place = target.coordinates(block);
            put(target, block, std::span(copies_[worker]).subspan(place.begin, place.size()),
                owned);
        }
    }
    return owned;
}

void GibbsChain::merge(const std::vector<WorkerLog::Summary>& summaries, WorkerLog& log) {
    log.merge(summaries, static_cast<double>(round_ + kRoundsTimed));
    if (std::ranges::any_of(summaries, &WorkerLog::Summary::diverged)) blockSampler_.markDiverged();
}

void GibbsChain::archive(const Archive& archive) {
    archive.rows("copies", copies_);
    archive.counter("round", round_);
    archive.require("round", round_ <= kMostSteps);
    blockSampler_.archive(archive);
}

std::unique_ptr<GibbsChain> makeGibbsChain(const Target& target, GibbsOptions options,
                                           const GibbsChain::Start& start) {
    options.workers = std::min(options.workers, target.blocks());
    if (options.method == GibbsOptions::Sequential)
        return std::make_unique<SequentialGibbs>(target, options, start);
    if (options.transport == GibbsOptions::Mpi)
        return std::make_unique<RankGibbs>(target, options, start);
    if (options.method == GibbsOptions::Synchronous)
        return std::make_unique<SynchronousGibbs>(target, options, start);
    if (options.transport == GibbsOptions::Threads)
        return std::make_unique<HogwildGibbs>(target, options, start);
    if (options.sharedMemory) return std::make_unique<SharedMemoryGibbs>(target, options, start);
    return std::make_unique<MessagePassingGibbs>(target, options, start);
}

}  // namespace tempera
