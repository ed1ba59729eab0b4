#include "kinds/gibbs/transports/mpi.h"

#include <thread>

#include "kinds/gibbs/samplers/asynchronous_gibbs.h"
#include "kinds/gibbs/samplers/synchronous_gibbs.h"

namespace tempera {
namespace {

struct GibbsOrder {
    GibbsOptions::Method method = GibbsOptions::Async;
    bool fixedScan = false;
    int innerSweeps = 1;
    double transmit = 1;
    std::uint64_t seed = 0;
    std::int64_t firstRound = 0;
    std::int64_t rounds = 0;
    std::int64_t roundsNoted = 0;
};

class MailTransport final : public Transport {
public:
    MailTransport(Mailbox& mail, double transmit, QuickRandom& random)
        : mail_(&mail), transmit_(transmit), random_(&random) {}

    std::optional<std::int64_t> send(int receiver, const Message& message) override {
        if (!random_->chance(transmit_)) return std::nullopt;
        mail_->send(receiver,
                    Parcel::of(message.sender, message.block, message.sentAt, message.values,
                               message.field),
                    message.sentAt);
        return message.sentAt + 1;
    }

    std::span<const Message> collect(int /*receiver*/, std::int64_t /*now*/) override {
        arrived_.clear();
        numbers_.clear();
        // No more than can have been waiting, or quick senders could keep it here for ever.
        while (std::ssize(arrived_) < Mailbox::kMostUnread * mail_->team()) {
            std::optional<Parcel> parcel = mail_->take();
            if (!parcel) break;
            Message& message = arrived_.emplace_back();
            auto& [values, field] = numbers_.emplace_back();
            parcel->unpack(message.sender, message.block, message.sentAt, values, field);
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

class GibbsErrand final : public Errand {
public:
    GibbsErrand(PlainTarget::Tables part, Holding holding)
        : part_(std::move(part)), holding_(std::move(holding)) {}

    Parcel run(Parcel parcel, Mailbox& mail) override {
        GibbsOrder order;
        Point copy;
        parcel.unpack(order, copy);
        Drawer drawer(part_,
                      {order.seed, Purpose::Workers, static_cast<std::uint64_t>(mail.rank())});
        Witness::Account account;
        if (order.method == GibbsOptions::Synchronous) {
            sweepBlocks(part_, holding_.own, order.innerSweeps, drawer, copy);
        } else {
            account = runFreely(order, copy, drawer, mail);
        }
        account.diverged = drawer.hasDiverged();
        return Parcel::of(copy, account);
    }

private:
    // Ranks share no clock: each counts a round for every draw of its own.
    Witness::Account runFreely(const GibbsOrder& order, Point& copy, Drawer& drawer,
                               Mailbox& mail) {
        const GibbsOptions options{
            .method = order.method, .workers = mail.team(), .fixedScan = order.fixedScan};
        MailTransport transport(mail, order.transmit, drawer.random());
        std::int64_t lastUpdate = -1;
        const Peer peer{mail.rank(), options, holding_, part_, copy, lastUpdate, drawer, transport};
        Witness opening(true);
        Witness witness;
        const std::function<void(std::int64_t)> wasRead = [&](std::int64_t age) {
            witness.staleness.add(age);
        };
        const auto listenUntil = [&](std::int64_t now, Witness& noting, const auto& isReady) {
            for (;; std::this_thread::yield()) {
                peer.receive(now, noting);
                mail.catchUp(lastUpdate, wasRead);
                if (isReady()) return;
            }
        };
        // Asking for mail costs as much as some draws, and in a large share few draws concern
        // others.
        const std::int64_t stepsPerLook =
            std::clamp<std::int64_t>(std::ssize(holding_.own) / 500, 1, 64);
        for (std::int64_t step = 0; step < order.rounds && !drawer.hasDiverged(); ++step) {
            const std::int64_t now = (order.firstRound + step) * mail.team();
            Witness& noting = step < order.roundsNoted ? opening : witness;
            if (step % stepsPerLook == 0 || !mail.hasRoom())
                listenUntil(now, noting, [&] { return mail.hasRoom(); });
            peer.update(now, noting);
        }
        mail.sayDone();
        listenUntil(lastUpdate, witness, [&] { return mail.isQuiet(); });

        witness.hear({{opening.acceptance}}, 0);
        Witness::Account account{witness.acceptance, witness.staleness};
        const Array events = opening.events();
        for (int event = 0; event < events.extent(0); ++event)
            account.events.push_back(WorkerEvent::fromRow(events.row<double>(event)));
        return account;
    }

    PlainTarget part_;
    Holding holding_;
};

}  // namespace

std::unique_ptr<Errand> makeGibbsErrand(Parcel setup) {
    PlainTarget::Tables part;
    Holding holding;
    setup.unpack(part, holding);
    return std::make_unique<GibbsErrand>(std::move(part), std::move(holding));
}

std::int64_t RankGibbs::play(const Target& target, Witness& witness, std::int64_t most) {
    const int workers = options().workers;
    const bool exchanges = options().method == GibbsOptions::Synchronous;
    const GibbsOrder order{options().method,      options().fixedScan,
                           options().innerSweeps, options().transmit,
                           random().bits(),       round(),
                           exchanges ? 1 : most,  witness.keepsEvents() ? kRoundsTimed : 0};
    if (exchanges) handOut(target);
    std::vector<Parcel> orders(workers);
    for (int worker = 0; worker < workers; ++worker)
        orders[worker] = Parcel::of(order, heldBy(worker));
    const auto setupOf = [&](int worker) {
        return Parcel::of(partition()->partOf(worker).tables(), partition()->holdingOf(worker));
    };
    std::vector<Parcel> replies = ranks_->together(
        {Errand::Gibbs, makeGibbsErrand, partition()->id(), setupOf}, std::move(orders));

    std::vector<Witness::Account> accounts(workers);
    for (int worker = 0; worker < workers; ++worker) {
        replies[worker].unpack(heldBy(worker), accounts[worker]);
        takeOwn(target, worker);
    }
    hear(accounts, witness);
    if (exchanges && witness.keepsEvents()) noteExchange(*partition(), workers, round(), witness);
    return order.rounds;
}

}  // namespace tempera
