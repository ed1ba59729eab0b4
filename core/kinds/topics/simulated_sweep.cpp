#include "kinds/topics/topic_chain.h"

namespace tempera {
namespace {

// The workers take their pieces in turn, on one table. A piece does not see the others' last few,
// which would have been under way at the same time; so the table is wound to that moment, and a
// thousand workers need no more memory than one.
void simulateSweep(TopicChain& chain, std::int64_t sweep) {
    const int workers = chain.plan.workers;
    QuickRandom random({chain.plan.seed, Purpose::Workers, 0, static_cast<std::uint64_t>(sweep)});
    std::vector<Moves> log;
    int applied = 0;
    const auto windTo = [&](int pieces) {
        while (applied < pieces) chain.counts.apply(log[applied++]);
        while (applied > pieces) chain.counts.apply(log[--applied], -1);
    };
    for (int turn = 0; turn < workers * chain.plan.pieces; ++turn) {
        const int delay = chain.delays.draw(random);
        const int unseen = chain.delays.isReplay() ? delay : workers - 1 + delay;
        if (chain.delays.isReplay()) chain.staleness.add(unseen);
        windTo(std::max(0, turn - unseen));
        // A worker always knows its own moves.
        const auto applyOwn = [&](int sign) {
            for (int own = turn % workers; own < std::ssize(log); own += workers) {
                if (own >= applied) chain.counts.apply(log[own], sign);
            }
        };
        applyOwn(1);
        log.push_back(chain.sweepPiece(sweep, turn % workers, turn / workers, chain.counts));
        if (applied == turn) {
            ++applied;
        } else {
            applyOwn(-1);
        }
    }
    windTo(static_cast<int>(log.size()));
}

}  // namespace

void sweepInSimulation(TopicChain& chain, std::int64_t sweeps) {
    for (std::int64_t done = 0; done < sweeps; ++done) simulateSweep(chain, chain.sweep + done);
}

}  // namespace tempera
