#include <thread>

#include "cluster/packet.h"
#include "kinds/topics/topic_chain.h"

namespace tempera {
namespace {

// It holds its own documents only. Asynchronous ranks mail their moves to each other.
class TopicTask final : public RankTask {
public:
    explicit TopicTask(Packet setup) { setup.unpack(plan_, documents_); }

    Packet run(Packet order, Mailbox& mail) override {
        std::int64_t firstSweep = 0;
        std::int64_t sweeps = 0;
        std::vector<Topic> topics;
        TopicCounts counts(plan_.shape, {});
        order.unpack(firstSweep, sweeps, topics, counts.cells(), plan_.priors);
        if (plan_.priors.keepsOwnCounts) counts = {plan_.shape, documents_.words, topics};

        Staleness staleness;
        std::int64_t turn = 0;
        const auto listenUntil = [&](const auto& isReady) {
            for (Moves moves;; std::this_thread::yield()) {
                while (std::optional<Packet> packet = mail.take()) {
                    packet->unpack(moves);
                    counts.apply(moves);
                }
                mail.catchUp(turn, [&](std::int64_t age) { staleness.add(age * mail.team()); });
                if (isReady()) return;
            }
        };
        const bool exchanges = plan_.pieces > 1;
        Swept swept;
        while (turn < sweeps * plan_.pieces) {
            const auto piece = static_cast<int>(turn % plan_.pieces);
            QuickRandom random =
                plan_.randomFor(firstSweep + turn++ / plan_.pieces, mail.rank(), piece);
            const Range chosen = evenPart(documents_, {0, documents_.count()}, piece, plan_.pieces);
            swept = sweepDocuments(documents_, chosen, topics, plan_.view(), counts, random);
            if (!exchanges) continue;
            for (int other = 0; other < mail.team(); ++other) {
                if (other != mail.rank()) mail.send(other, Packet::of(swept.moves), turn);
            }
            listenUntil([&] { return mail.hasRoom(); });
        }
        mail.sayDone();
        listenUntil([&] { return mail.isQuiet(); });
        return Packet::of(topics, staleness, swept.ofTopics);
    }

private:
    TopicPlan plan_;
    Documents documents_;
};

Packet topicSetupOf(const TopicChain& chain, int worker) {
    const Range chosen = chain.documentsOf(worker);
    const Range tokens = chain.documents->tokensOf(chosen);
    const auto words = chain.documents->words.begin();
    Documents share{.words = {words + tokens.begin, words + tokens.end}};
    for (int document = chosen.begin; document < chosen.end; ++document)
        share.starts.push_back(chain.documents->starts[document + 1] - tokens.begin);
    return Packet::of(chain.plan, share);
}

std::unique_ptr<RankTask> makeTopicTask(Packet setup) {
    return std::make_unique<TopicTask>(std::move(setup));
}

}  // namespace

RankTask::Type topicRankTask() {
    return {"topics", makeTopicTask};
}

void sweepOnRanks(TopicChain& chain, std::int64_t sweeps) {
    const int workers = chain.plan.workers;
    std::vector<Packet> orders(workers);
    for (int worker = 0; worker < workers; ++worker) {
        const auto own = std::span(chain.topics)
                             .subspan(chain.tokensOf(worker).begin, chain.tokensOf(worker).size());
        orders[worker] =
            Packet::of(chain.sweep, sweeps, own, chain.counts.cells(), chain.plan.priors);
    }
    const auto setupOf = [&](int worker) { return topicSetupOf(chain, worker); };
    std::vector<Packet> replies = Ranks::needed(workers).together(
        {topicRankTask(), chain.setupId, setupOf}, std::move(orders));

    for (int worker = 0; worker < workers; ++worker) {
        std::vector<Topic> drawn;
        Staleness staleness;
        replies[worker].unpack(drawn, staleness, chain.leftBy[worker]);
        chain.staleness.absorb(staleness);
        for (int token = chain.tokensOf(worker).begin; const Topic topic : drawn)
            chain.move(token++, topic);
    }
}

}  // namespace tempera
