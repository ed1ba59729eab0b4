#include "kinds/gibbs/samplers/synchronous_gibbs.h"

#include <utility>

#include "numeric/together.h"

namespace tempera {

std::int64_t SynchronousGibbs::play(const Target& target, Witness& witness, std::int64_t /*most*/) {
    const int workers = options().workers;
    next_.resize(state().size());
    if (options().isReal()) {
        working_.resize(workers);
        std::vector<Witness::Account> accounts(workers);
        runTogether(workers, [&, seed = random().bits()](int worker) {
            Drawer own(target, {seed, Purpose::Workers, static_cast<std::uint64_t>(worker)});
            sweepOwn(target, worker, own, working_[worker] = state());
            accounts[worker].diverged = own.hasDiverged();
        });
        hear(accounts, witness);
    } else {
        working_.resize(1);
        working_[0] = state();
        for (int worker = 0; worker < workers; ++worker)
            sweepOwn(target, worker, drawer(), working_[0]);
    }
    std::swap(mutableCopy(), next_);
    if (witness.keepsEvents()) noteExchange(*partition(), workers, round(), witness);
    return 1;
}

// `working` is the frozen state, before and after.
void SynchronousGibbs::sweepOwn(const Target& target, int worker, Drawer& own, Point& working) {
    sweepBlocks(target, blocksOf(worker), options().innerSweeps, own, working);
    for (const int block : blocksOf(worker)) {
        const auto [first, end] = target.coordinates(block);
        for (int i = first; i < end; ++i) next_[i] = std::exchange(working[i], state()[i]);
    }
}

void sweepBlocks(const Target& target, const std::vector<int>& blocks, int sweeps, Drawer& drawer,
                 Point& state) {
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const int block : blocks)
            put(target, block, drawer.propose(target, state, block).values, state);
    }
}

void noteExchange(const Partition& partition, int workers, std::int64_t round, Witness& witness) {
    const int shown = std::min(workers, 8);
    const auto start = static_cast<double>(round);
    const auto firstBlockOf = [&](int worker) {
        const Holding& holding = partition.holdingOf(worker);
        return holding.numberInTarget(holding.own.front());
    };
    for (int worker = 0; worker < shown; ++worker)
        witness.note({WorkerEvent::Update, start, worker, firstBlockOf(worker)});
    for (int receiver = 0; receiver < shown; ++receiver) {
        for (int sender = 0; sender < shown; ++sender) {
            if (sender == receiver) continue;
            witness.note(
                {WorkerEvent::Taken, start + 1, receiver, firstBlockOf(sender), start, sender});
        }
    }
}

}  // namespace tempera
