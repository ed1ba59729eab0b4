#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

GibbsChain::GibbsChain(const Start& start, int copies)
    : options_(start.options),
      partition_(start.origin.partition),
      copies_(copies, start.origin.state),
      blockSampler_(start.target, start.origin.key),
      round_(start.origin.round) {
    if (!partition_) retarget(start.target);
}

int GibbsChain::randomWorker(double slowdown) {
    const double weights = options_.workers - 1 + 1 / slowdown;
    return std::min(options_.workers - 1, static_cast<int>(random().uniform() * weights));
}

Point GibbsChain::ownersState(const Target& target) const {
    Point owned = state();
    for (int worker = 1; worker < std::ssize(copies_) && !options_.areCopiesChains; ++worker) {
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

}  // namespace tempera
