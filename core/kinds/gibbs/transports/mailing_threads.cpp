#include "kinds/gibbs/transports/mailing_threads.h"

#include <deque>
#include <latch>
#include <mutex>

#include "kinds/gibbs/transports/simulated_network.h"
#include "numeric/together.h"

namespace tempera {
namespace {

// Each receiver has a network with no delay to itself, behind a lock.
class LockedInboxes final : public Network {
public:
    LockedInboxes(GibbsChain::Start start, double transmit) {
        for (; std::ssize(inboxes_) < start.options.workers; ++start.origin.key.index)
            inboxes_.emplace_back(start, transmit);
    }

    std::optional<std::int64_t> send(int receiver, const Message& message,
                                     WorkerLog& log) override {
        const std::scoped_lock lock(inboxes_[receiver].mutex);
        return inboxes_[receiver].network.send(receiver, message, log);
    }

    std::span<const Message> collect(int receiver, std::int64_t now) override {
        Inbox& inbox = inboxes_[receiver];
        const std::scoped_lock lock(inbox.mutex);
        const auto arrived = inbox.network.collect(receiver, now);
        for (const Message& message : arrived) inbox.staleness.add(now - message.sentAt - 1);
        return arrived;
    }

    const Staleness& stalenessAt(int receiver) const { return inboxes_[receiver].staleness; }

private:
    struct Inbox {
        Inbox(const GibbsChain::Start& start, double transmit) : network(start, transmit, {}) {}

        std::mutex mutex;
        SimulatedNetwork network;
        Staleness staleness;
    };

    std::deque<Inbox> inboxes_;
};

}  // namespace

std::int64_t MailingThreads::play(const Target& target, WorkerLog& log, std::int64_t most) {
    const int workers = options().workers;
    const std::uint64_t seed = random().bits();
    LockedInboxes network({target, options(), {{}, {seed, Purpose::Workers}}}, own_.transmit);
    std::atomic<std::int64_t> clock = firstStepOfRound();
    std::latch allHaveSent(workers);
    std::vector<WorkerLog::Summary> summaries(workers);
    runTogether(workers, [&](int number) {
        BlockSampler sampler(target, {seed, Purpose::Workers, static_cast<std::uint64_t>(number)});
        std::int64_t lastUpdate = -1;
        const AsynchronousWorker worker{number,
                                        own_.rule,
                                        options(),
                                        partition()->subdomainOf(number),
                                        partition()->partOf(number),
                                        heldBy(number),
                                        lastUpdate,
                                        sampler,
                                        network};
        WorkerLog opening(log.keepsEvents());
        WorkerLog rest;
        {
            const auto arrive = [](std::latch* latch) { latch->arrive_and_wait(); };
            const std::unique_ptr<std::latch, decltype(arrive)> evenIfItThrows(&allHaveSent);
            for (std::int64_t step = 0; step < most && !sampler.hasDiverged(); ++step) {
                const std::int64_t now = clock.fetch_add(1, std::memory_order_relaxed);
                worker.receive(now, step < kRoundsTimed ? opening : rest);
                worker.update(now, step < kRoundsTimed ? opening : rest);
            }
        }
        worker.receive(clock, rest);
        summaries[number] = rest.summaryWith(opening);
        summaries[number].staleness = network.stalenessAt(number);
        summaries[number].diverged = sampler.hasDiverged();
    });
    merge(summaries, log);
    return most;
}

}  // namespace tempera
