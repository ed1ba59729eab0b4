#include "kinds/gibbs/transports/message_passing.h"

namespace tempera {

std::int64_t MessagePassingGibbs::play(const Target& target, WorkerLog& log,
                                       std::int64_t /*most*/) {
    const bool lockstep = own_.lockstep;
    for (int turn = 0; turn < options().workers; ++turn) {
        // In lockstep all act at one instant, so none has heard of another's draw.
        const int worker = lockstep ? turn : randomWorker(own_.slowdown);
        const std::int64_t now = firstStepOfRound() + (lockstep ? 0 : turn);
        const bool isLast = worker == options().workers - 1;
        if (lockstep && isLast && !random().chance(1 / own_.slowdown)) continue;

        const Target& known = options().keepsAll ? target : partition()->partOf(worker);
        const AsynchronousWorker acting{worker,
                                        own_.rule,
                                        options(),
                                        partition()->subdomainOf(worker),
                                        known,
                                        heldBy(worker),
                                        lastUpdates_[worker],
                                        blockSampler(),
                                        network_};
        acting.receive(now, log);
        const auto [block, drawn] = acting.update(now, log);
        if (!options().keepsAll) put(target, block, drawn.values, mutableCopy());
    }
    return 1;
}

void MessagePassingGibbs::archive(const Archive& archive) {
    CopyingChain::archive(archive);
    archive.field("last_updates", lastUpdates_);
    network_.archive(archive.section("network"));
}

}  // namespace tempera
