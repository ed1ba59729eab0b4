#include <atomic>

#include "kinds/topics/topic_chain.h"
#include "numeric/together.h"

namespace tempera {
namespace {

// Adds a worker's moves to the counts that all share, and takes the others' with it. Sweeping on
// the shared counts themselves would make the cores fight over every common word.
void exchangeCounts(const Moves& moves, TopicCounts& shared, TopicCounts& own,
                    const LdaShape& shape) {
    const auto add = [&](std::uint32_t word, int topic, int count) {
        std::atomic_ref(shared.cells()[shared.place(word, topic)])
            .fetch_add(count, std::memory_order_relaxed);
    };
    std::vector<int> gains(shape.topics);
    for (const auto& [word, from, to] : moves) {
        add(word, from, -1);
        add(word, to, 1);
        --gains[from];
        ++gains[to];
    }
    for (int topic = 0; topic < shape.topics; ++topic) add(shape.words, topic, gains[topic]);
    std::ranges::transform(shared.cells(), own.cells().begin(), [](std::int32_t& cell) {
        return std::atomic_ref(cell).load(std::memory_order_relaxed);
    });
}

void mergedSweep(TopicChain& chain) {
    std::vector<Moves> moves(chain.plan.workers);
    runTogether(chain.plan.workers, [&](int worker) {
        TopicCounts own = chain.counts;
        moves[worker] = chain.sweepPiece(chain.sweep, worker, 0, own);
    });
    for (const Moves& each : moves) chain.counts.apply(each);
}

void freeSweeps(TopicChain& chain, std::int64_t sweeps) {
    const TopicPlan& plan = chain.plan;
    std::vector<Staleness> staleness(plan.workers);
    std::atomic<std::int64_t> piecesDone = 0;
    runTogether(plan.workers, [&](int worker) {
        TopicCounts own(plan.shape, std::vector<std::int32_t>(chain.counts.cells().size()));
        std::int64_t seen = piecesDone.load(std::memory_order_relaxed);
        exchangeCounts({}, chain.counts, own, plan.shape);
        for (std::int64_t turn = 0; turn < sweeps * plan.pieces; ++turn) {
            const Moves moves = chain.sweepPiece(chain.sweep + turn / plan.pieces, worker,
                                                 static_cast<int>(turn % plan.pieces), own);
            exchangeCounts(moves, chain.counts, own, plan.shape);
            const std::int64_t before = piecesDone.fetch_add(1, std::memory_order_relaxed);
            staleness[worker].add(before - seen);
            seen = before + 1;
        }
    });
    for (const Staleness& each : staleness) chain.staleness.absorb(each);
}

}  // namespace

void sweepOnThreads(TopicChain& chain, std::int64_t sweeps) {
    if (chain.options.isAsynchronous()) {
        freeSweeps(chain, sweeps);
    } else {
        mergedSweep(chain);
    }
}

}  // namespace tempera
