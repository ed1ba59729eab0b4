#include "kinds/gibbs/samplers/asynchronous_gibbs.h"

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

void AsynchronousWorker::receive(std::int64_t now, WorkerLog& log) const {
    for (const Message& message : network.collect(worker, now)) {
        const int block = subdomain.numberHere(message.block);
        // Only a damaged state has messages for others.
        if (!subdomain.keepsAll() &&
            (block == std::ssize(subdomain.held) || subdomain.held[block] != message.block))
            continue;
        const bool canJudge = subdomain.keepsAll() || subdomain.roles[block] != Subdomain::Context;
        const double alpha =
            canJudge
                ? blockSampler.acceptance(target, copy, block, {message.values, message.field}, log)
                : 1;
        const bool taken =
            options.method == GibbsOptions::Async || blockSampler.random().chance(alpha);
        if (taken) put(target, block, message.values, copy);

        if (!log.keepsEvents()) continue;
        const auto arrival = lastUpdate >= message.sentAt ? WorkerEvent::Late : WorkerEvent::Taken;
        log.note({taken ? arrival : WorkerEvent::Rejected, options.inRounds(now), worker,
                  message.block, options.inRounds(message.sentAt), message.sender, alpha});
    }
}

std::pair<int, Draw> AsynchronousWorker::update(std::int64_t now, WorkerLog& log) const {
    const int block =
        chooseBlock(subdomain.own, options.fixedScan, now / options.workers, blockSampler.random());
    const Draw drawn = blockSampler.propose(target, copy, block);
    put(target, block, drawn.values, copy);
    lastUpdate = now;
    const int number = subdomain.numberInTarget(block);
    if (log.keepsEvents()) log.note({WorkerEvent::Update, options.inRounds(now), worker, number});

    const Range readers = subdomain.keepsAll() ? Range{0, options.workers}
                                               : Range{subdomain.firstReader[block],
                                                       subdomain.firstReader[block + 1]};
    for (int index = readers.begin; index < readers.end; ++index) {
        const int receiver = subdomain.keepsAll() ? index : subdomain.readers[index];
        if (receiver == worker) continue;
        const auto due = network.send(receiver, {worker, number, now, drawn.values, drawn.field});
        if (due && !options.delayBins.empty()) log.staleness.add(*due - now - 1);
        if (!log.keepsEvents()) continue;
        log.note({due ? WorkerEvent::Sent : WorkerEvent::Lost, options.inRounds(now), worker,
                  number, options.inRounds(due.value_or(now + 1)), receiver});
    }
    return {number, drawn};
}

}  // namespace tempera
