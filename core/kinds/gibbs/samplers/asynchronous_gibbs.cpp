#include "kinds/gibbs/samplers/asynchronous_gibbs.h"

#include "kinds/gibbs/samplers/gibbs_chain.h"

namespace tempera {

void AsynchronousWorker::receive(std::int64_t now, WorkerLog& log) const {
    for (const Message& message : network.collect(worker, now)) {
        if (accepts(message, now, log))
            put(target, subdomain.numberHere(message.block), message.values, copy);
    }
}

std::pair<int, Draw> AsynchronousWorker::update(std::int64_t now, WorkerLog& log) const {
    const int block =
        chooseBlock(subdomain.own, rule.inOrder, now / options.workers, sampler.random());
    const Draw draw = sampler.propose(target, copy, block);  // From its full conditional.
    put(target, block, draw.values, copy);
    broadcast(block, draw, now, log);
    return {subdomain.numberInTarget(block), draw};
}

// The sender's draw is a Metropolis-Hastings proposal for this copy.
bool AsynchronousWorker::accepts(const Message& message, std::int64_t now, WorkerLog& log) const {
    if (!subdomain.holds(message.block)) return false;  // Only a damaged state has such messages.
    const int block = subdomain.numberHere(message.block);
    const double alpha =
        subdomain.knowsConditionalOf(block)
            ? sampler.acceptance(target, copy, block, {message.values, message.field}, log)
            : 1;
    const bool accepted = !rule.testsMessages || sampler.random().chance(alpha);

    if (log.keepsEvents()) {
        const auto arrival = lastUpdate >= message.sentAt ? WorkerEvent::Late : WorkerEvent::Taken;
        log.note({accepted ? arrival : WorkerEvent::Rejected, options.inRounds(now), worker,
                  message.block, options.inRounds(message.sentAt), message.sender, alpha});
    }
    return accepted;
}

void AsynchronousWorker::broadcast(int block, const Draw& draw, std::int64_t now,
                                   WorkerLog& log) const {
    Message message{worker, subdomain.numberInTarget(block), now, draw.values, draw.field};
    lastUpdate = now;
    if (log.keepsEvents())
        log.note({WorkerEvent::Update, options.inRounds(now), worker, message.block});

    subdomain.forEachReader(block, options.workers, [&](int receiver) {
        if (receiver == worker) return;
        // A proposal must not depend on what the sender has kept, or the two copies become tied.
        if (rule.drawsAfresh) message.values = sampler.drawAgain(target, block, draw.field);
        const std::optional<std::int64_t> due = network.send(receiver, message, log);
        if (!log.keepsEvents()) return;
        log.note({due ? WorkerEvent::Sent : WorkerEvent::Lost, options.inRounds(now), worker,
                  message.block, options.inRounds(due.value_or(now + 1)), receiver});
    });
}

}  // namespace tempera
