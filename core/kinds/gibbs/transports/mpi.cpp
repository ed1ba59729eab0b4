

#include "kinds/gibbs/transports/mpi.h"

#include <thread>

#include "kinds/gibbs/samplers/synchronous_gibbs.h"

namespace tempera {
namespace {

struct GibbsOrder {
    RankGibbs::Options own;
    std::uint64_t seed = 0;
    std::int64_t firstRound = 0;
    std::int64_t rounds = 0;
    std::int64_t roundsNoted = 0;
};

class MpiNetwork final : public Network {
public:
    MpiNetwork(Mailbox& mail, double transmit, QuickRandom& random)
        : mail_(&mail), transmit_(transmit), random_(&random) {}

    std::optional<std::int64_t> send(int receiver, const Message& message,
                                     WorkerLog& /*log*/) override {
        if (!random_->chance(transmit_)) return std::nullopt;
        mail_->send(receiver,
                    Packet::of(message.sender, message.block, message.sentAt, message.values,
                               message.field),
                    message.sentAt);
        return message.sentAt + 1;
    }

    std::span<const Message> collect(int /*receiver*/, std::int64_t /*now*/) override {
        arrived_.clear();
        numbers_.clear();
        // No more than can have been waiting, or quick senders could keep it here for ever.
        while (std::ssize(arrived_) < Mailbox::kMostUnread * mail_->team()) {
            std::optional<Packet> packet = mail_->take();
            if (!packet) break;
            Message& message = arrived_.emplace_back();
            auto& [values, field] = numbers_.emplace_back();
            packet->unpack(message.sender, message.block, message.sentAt, values, field);
            message.values = values;
            message.field = field;
        }
        return arrived_;
    }

private:
    Mailbox* mail_;
    double transmit_;
    QuickRandom* random_;
    std::vector<Message> arrived_;
    std::deque<std::pair<Point, Point>> numbers_;
};

class GibbsTask final : public RankTask {
public:
    GibbsTask(PlainTarget::Tables part, Subdomain subdomain)
        : part_(std::move(part)), subdomain_(std::move(subdomain)) {}

    Packet run(Packet packet, Mailbox& mail) override {
        GibbsOrder order;
        Point copy;
        packet.unpack(order, copy);
        BlockSampler blockSampler(
            part_, {order.seed, Purpose::Workers, static_cast<std::uint64_t>(mail.rank())});
        WorkerLog::Summary summary;
        if (order.own.innerSweeps > 0) {
            sweepBlocks(part_, subdomain_.own, order.own.innerSweeps, blockSampler, copy);
        } else {
            summary = runFreely(order, copy, blockSampler, mail);
        }
        summary.diverged = blockSampler.hasDiverged();
        return Packet::of(copy, summary);
    }

private:
    // Ranks share no clock: each counts a round for every draw of its own.
    WorkerLog::Summary runFreely(const GibbsOrder& order, Point& copy, BlockSampler& blockSampler,
                                 Mailbox& mail) {
        const GibbsOptions options{.workers = mail.team()};
        MpiNetwork network(mail, order.own.transmit, blockSampler.random());
        std::int64_t lastUpdate = -1;
        const AsynchronousWorker worker{mail.rank(), order.own.rule, options,
                                        subdomain_,  part_,          copy,
                                        lastUpdate,  blockSampler,   network};
        WorkerLog opening(true);
        WorkerLog log;
        const std::function<void(std::int64_t)> wasRead = [&](std::int64_t age) {
            log.staleness.add(age);
        };
        const auto listenUntil = [&](std::int64_t now, WorkerLog& noting, const auto& isReady) {
            for (;; std::this_thread::yield()) {
                worker.receive(now, noting);
                mail.catchUp(lastUpdate, wasRead);
                if (isReady()) return;
            }
        };
        // Asking for mail costs as much as some draws, and in a large share few draws concern
        // others.
        const std::int64_t stepsPerLook =
            std::clamp<std::int64_t>(std::ssize(subdomain_.own) / 500, 1, 64);
        for (std::int64_t step = 0; step < order.rounds && !blockSampler.hasDiverged(); ++step) {
            const std::int64_t now = (order.firstRound + step) * mail.team();
            WorkerLog& noting = step < order.roundsNoted ? opening : log;
            if (step % stepsPerLook == 0 || !mail.hasRoom())
                listenUntil(now, noting, [&] { return mail.hasRoom(); });
            worker.update(now, noting);
        }
        mail.sayDone();
        listenUntil(lastUpdate, log, [&] { return mail.isQuiet(); });

        return log.summaryWith(opening);
    }

    PlainTarget part_;
    Subdomain subdomain_;
};

std::unique_ptr<RankTask> makeGibbsTask(Packet setup) {
    PlainTarget::Tables part;
    Subdomain subdomain;
    setup.unpack(part, subdomain);
    return std::make_unique<GibbsTask>(std::move(part), std::move(subdomain));
}

}  // namespace

RankTask::Type gibbsRankTask() {
    return {"gibbs", makeGibbsTask};
}

std::int64_t RankGibbs::play(const Target& target, WorkerLog& log, std::int64_t most) {
    const int workers = options().workers;
    const bool exchanges = !options().isAsynchronous();
    const GibbsOrder order{own_, random().bits(), round(), exchanges ? 1 : most,
                           log.keepsEvents() ? kRoundsTimed : 0};
    if (exchanges) handOut(target);
    std::vector<Packet> orders(workers);
    for (int worker = 0; worker < workers; ++worker)
        orders[worker] = Packet::of(order, heldBy(worker));
    const auto setupOf = [&](int worker) {
        return Packet::of(partition()->partOf(worker).tables(), partition()->subdomainOf(worker));
    };
    std::vector<Packet> replies =
        ranks_->together({gibbsRankTask(), partition()->id(), setupOf}, std::move(orders));

    std::vector<WorkerLog::Summary> summaries(workers);
    for (int worker = 0; worker < workers; ++worker) {
        replies[worker].unpack(heldBy(worker), summaries[worker]);
        takeOwn(target, worker);
    }
    merge(summaries, log);
    if (exchanges && log.keepsEvents()) noteExchange(*partition(), workers, round(), log);
    return order.rounds;
}

}  // namespace tempera
