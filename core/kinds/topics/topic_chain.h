#pragma once

#include "cluster/ranks.h"
#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/transports/delays.h"
#include "kinds/gibbs/transports/staleness.h"
#include "kinds/topics/topic_model.h"
#include "record/archive.h"

namespace tempera {

// How workers share out a sweep. Each has a run of documents, and takes it in pieces: one if counts
// are merged after the sweep, and several if they are exchanged on the way.
struct TopicPlan {
    static constexpr int kAsyncPieces = 4;

    LdaShape shape;
    std::uint64_t seed = 1;
    int workers = 1;
    int pieces = 1;
    TopicPriors priors;

    TopicView view() const { return {shape, priors, workers == 1}; }
    static auto tied(auto& self) {
        return std::tie(self.shape, self.seed, self.workers, self.pieces, self.priors);
    }

    // The streams do not depend on the transport, so merged sweeps are the same on all.
    QuickRandom randomFor(std::int64_t sweep, int worker, int piece) const {
        return QuickRandom({seed, Purpose::Topics,
                            static_cast<std::uint64_t>(worker * pieces + piece),
                            static_cast<std::uint64_t>(sweep)});
    }
};

// One of `parts` runs of these documents that have about as many tokens.
Range evenPart(const Documents& documents, Range whole, int part, int parts);

// Workers sweep their own documents against counts that lack some of the others' moves (Newman,
// Asuncion, Smyth and Welling 2009). For LDA that is exact with one worker, and else approximate.
struct TopicChain {
    // The documents must outlive it. Topics start at random.
    TopicChain(const Documents& training, std::unique_ptr<TopicModel> chosen, std::uint64_t seed);

    void setSampler(const GibbsOptions& sampler, const Delays& simulated = {});
    // Real asynchronous workers run freely through these sweeps, and meet at their end.
    void advance(std::int64_t sweeps);
    void archive(const Archive& archive);

    Range documentsOf(int worker) const {
        return evenPart(*documents, {0, documents->count()}, worker, plan.workers);
    }
    Range tokensOf(int worker) const { return documents->tokensOf(documentsOf(worker)); }
    TopicCounts ownCountsOf(int worker) const;
    // `seen` gets the moves, also if the worker draws by its own counts.
    Moves sweepPiece(std::int64_t number, int worker, int piece, TopicCounts& seen);
    void move(int token, Topic topic);

    std::vector<int> topicsInUse() const;
    std::vector<double> heldOutProbabilities(const SplitCorpus& corpus) const;

    const Documents* documents;
    std::unique_ptr<TopicModel> model;
    TopicPlan plan;
    GibbsOptions options;
    Delays delays;
    std::uint64_t setupId = 0;  // Of the ranks' shares.
    std::int64_t sweep = 0;
    std::vector<Topic> topics;
    TopicCounts counts;   // Between two calls, always equal to a recount.
    Staleness staleness;  // In pieces.
    std::vector<std::vector<double>>
        leftBy;  // Each worker's priors of the topics, after its last piece.
};

// Each makes that many sweeps, from the chain's present one.
void sweepInSimulation(TopicChain& chain, std::int64_t sweeps);
void sweepOnThreads(TopicChain& chain, std::int64_t sweeps);
void sweepOnRanks(TopicChain& chain, std::int64_t sweeps);

RankTask::Type topicRankTask();

}  // namespace tempera
