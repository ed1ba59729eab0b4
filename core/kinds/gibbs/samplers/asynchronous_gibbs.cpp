#include "kinds/gibbs/samplers/asynchronous_gibbs.h"

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

void Peer::receive(std::int64_t now, Witness& witness) const {
    for (const Message& message : transport.collect(worker, now)) {
        const int block = holding.numberHere(message.block);
        // Only a damaged state has messages for others.
        if (!holding.keepsAll() &&
            (block == std::ssize(holding.held) || holding.held[block] != message.block))
            continue;
        const bool canJudge = holding.keepsAll() || holding.roles[block] != Holding::Context;
        const double alpha = canJudge ? drawer.acceptance(target, copy, block,
                                                          {message.values, message.field}, witness)
                                      : 1;
        const bool taken = options.method == GibbsOptions::Async || drawer.random().chance(alpha);
        if (taken) put(target, block, message.values, copy);

        if (!witness.keepsEvents()) continue;
        const auto arrival = lastUpdate >= message.sentAt ? WorkerEvent::Late : WorkerEvent::Taken;
        witness.note({taken ? arrival : WorkerEvent::Rejected, options.inRounds(now), worker,
                      message.block, options.inRounds(message.sentAt), message.sender, alpha});
    }
}

std::pair<int, Draw> Peer::update(std::int64_t now, Witness& witness) const {
    const int block =
        chooseBlock(holding.own, options.fixedScan, now / options.workers, drawer.random());
    const Draw drawn = drawer.propose(target, copy, block);
    put(target, block, drawn.values, copy);
    lastUpdate = now;
    const int number = holding.numberInTarget(block);
    if (witness.keepsEvents())
        witness.note({WorkerEvent::Update, options.inRounds(now), worker, number});

    const Range readers = holding.keepsAll()
                              ? Range{0, options.workers}
                              : Range{holding.firstReader[block], holding.firstReader[block + 1]};
    for (int index = readers.begin; index < readers.end; ++index) {
        const int receiver = holding.keepsAll() ? index : holding.readers[index];
        if (receiver == worker) continue;
        const auto due = transport.send(receiver, {worker, number, now, drawn.values, drawn.field});
        if (due && !options.delayBins.empty()) witness.staleness.add(*due - now - 1);
        if (!witness.keepsEvents()) continue;
        witness.note({due ? WorkerEvent::Sent : WorkerEvent::Lost, options.inRounds(now), worker,
                      number, options.inRounds(due.value_or(now + 1)), receiver});
    }
    return {number, drawn};
}

}  // namespace tempera
