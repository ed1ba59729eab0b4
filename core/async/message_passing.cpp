#include "async/message_passing.h"

namespace tempera {

void MessagePassingGibbs::playRound(const Target& target, Witness& witness) {
    const bool lockstep = options().lockstep;
    for (int turn = 0; turn < options().workers; ++turn) {
        // In lockstep all act at one instant, so none has heard of another's draw.
        const int worker = lockstep ? turn : randomWorker();
        const std::int64_t now = firstStepOfRound() + (lockstep ? 0 : turn);
        const bool isLast = worker == options().workers - 1;
        if (lockstep && isLast && !random().chance(1 / options().slowdown)) continue;
        receive(target, worker, now, witness);
        update(target, worker, now, witness);
    }
}

void MessagePassingGibbs::receive(const Target& target, int worker, std::int64_t now,
                                  Witness& witness) {
    Point& copy = mutableCopy(worker);
    for (const Message& message : transport_->collect(worker, now)) {
        const double alpha =
            acceptance(target, copy, message.block, {message.values, message.field}, witness);
        const bool taken = options().method == GibbsOptions::Async || random().chance(alpha);
        if (taken) put(target, message.block, message.values, copy);

        if (!witness.keepsEvents()) continue;
        const auto arrival =
            lastUpdates_[worker] >= message.sentAt ? WorkerEvent::Late : WorkerEvent::Taken;
        witness.note({taken ? arrival : WorkerEvent::Rejected, inRounds(now), worker, message.block,
                      inRounds(message.sentAt), message.sender, alpha});
    }
}

void MessagePassingGibbs::update(const Target& target, int worker, std::int64_t now,
                                 Witness& witness) {
    const int block = randomBlockOf(worker);
    const Proposal drawn = propose(target, copyOf(worker), block);
    put(target, block, drawn.values, mutableCopy(worker));
    lastUpdates_[worker] = now;
    if (witness.keepsEvents()) witness.note({WorkerEvent::Update, inRounds(now), worker, block});

    for (int receiver = 0; receiver < options().workers; ++receiver) {
        if (receiver == worker) continue;
        const auto due =
            transport_->send(receiver, {worker, block, now, drawn.values, drawn.field});
        if (!witness.keepsEvents()) continue;
        witness.note({due ? WorkerEvent::Sent : WorkerEvent::Lost, inRounds(now), worker, block,
                      inRounds(due.value_or(now + 1)), receiver});
    }
}

void MessagePassingGibbs::archive(const Archive& archive) {
    GibbsChain::archive(archive);
    archive.field("last_updates", lastUpdates_);
    transport_->archive(archive.section("network"));
}

}  // namespace tempera
