#include "kinds/topics/topic_chain.h"

namespace tempera {
namespace {

std::vector<Topic> randomTopics(std::size_t tokens, int topics, std::uint64_t seed) {
    QuickRandom random({seed, Purpose::Starts});
    std::vector<Topic> drawn(tokens);
    for (Topic& topic : drawn) topic = static_cast<Topic>(random.below(topics));
    return drawn;
}

}  // namespace

Range evenPart(const Documents& documents, Range whole, int part, int parts) {
    const Range tokens = documents.tokensOf(whole);
    const auto edge = [&](std::int64_t index) {
        if (index == parts) return whole.end;
        const auto starts = documents.starts.begin();
        return static_cast<int>(std::lower_bound(starts + whole.begin, starts + whole.end,
                                                 tokens.begin + index * tokens.size() / parts) -
                                starts);
    };
    return {edge(part), edge(part + 1)};
}

TopicChain::TopicChain(const Documents& training, std::unique_ptr<TopicModel> chosen,
                       std::uint64_t seed)
    : documents(&training),
      model(std::move(chosen)),
      plan{model->shape(), seed},
      topics(randomTopics(training.words.size(), model->startingTopics(), seed)),
      counts(plan.shape, training.words, topics) {
    QuickRandom random({seed, Purpose::Hyperparameters});
    model->start(*this, random);
}

void TopicChain::setSampler(const GibbsOptions& sampler, const Delays& simulated) {
    options = sampler;
    delays = simulated;
    plan.workers = sampler.timing == GibbsOptions::Sequential ? 1 : sampler.workers;
    plan.pieces = sampler.isAsynchronous() ? TopicPlan::kAsyncPieces : 1;
    setupId = Ranks::newSetupId();
    staleness = {};
    leftBy.assign(plan.workers, {});
}

void TopicChain::advance(std::int64_t sweeps) {
    constexpr std::array kWays{sweepInSimulation, sweepOnThreads, sweepOnRanks};
    const std::int64_t stint = options.isAsynchronous() && options.isReal() ? sweeps : 1;
    for (const std::int64_t end = sweep + sweeps; sweep < end; sweep += stint) {
        kWays[static_cast<int>(options.transport)](*this, stint);
        QuickRandom random(
            {plan.seed, Purpose::Hyperparameters, 1, static_cast<std::uint64_t>(sweep)});
        model->afterSweep(*this, random);
    }
}

Moves TopicChain::sweepPiece(std::int64_t number, int worker, int piece, TopicCounts& seen) {
    QuickRandom random = plan.randomFor(number, worker, piece);
    std::optional<TopicCounts> own;
    if (plan.priors.keepsOwnCounts) own = ownCountsOf(worker);
    Swept swept =
        sweepDocuments(*documents, evenPart(*documents, documentsOf(worker), piece, plan.pieces),
                       topics, plan.view(), own ? *own : seen, random);
    if (own) seen.apply(swept.moves);
    leftBy[worker] = std::move(swept.ofTopics);
    return std::move(swept.moves);
}

TopicCounts TopicChain::ownCountsOf(int worker) const {
    const Range own = tokensOf(worker);
    return {plan.shape, std::span(documents->words).subspan(own.begin, own.size()),
            std::span(topics).subspan(own.begin, own.size())};
}

void TopicChain::move(int token, Topic topic) {
    counts.add(documents->words[token], std::exchange(topics[token], topic), -1);
    counts.add(documents->words[token], topic, 1);
}

std::vector<int> TopicChain::topicsInUse() const {
    std::vector<int> used;
    for (int topic = 0; topic < plan.shape.topics; ++topic) {
        if (plan.priors.ofTopics.empty() || counts.totals()[topic] > 0) used.push_back(topic);
    }
    return used;
}

std::vector<double> TopicChain::heldOutProbabilities(const SplitCorpus& corpus) const {
    std::vector<double> probabilities;
    if (!plan.priors.keepsOwnCounts)
        addHeldOutProbabilities(corpus, {0, documents->count()}, topics, plan.view(), counts,
                                probabilities);
    for (int worker = 0; plan.priors.keepsOwnCounts && worker < plan.workers; ++worker)
        addHeldOutProbabilities(corpus, documentsOf(worker), topics, plan.view(),
                                ownCountsOf(worker), probabilities);
    return probabilities;
}

void TopicChain::archive(const Archive& archive) {
    archive.counter("sweep", sweep);
    archive.field("topics", topics);
    archive.require("topics", std::ranges::all_of(
                                  topics, [&](int topic) { return topic < plan.shape.topics; }));
    staleness.archive(archive.section("staleness"));
    if (archive.isRestoring()) counts = {plan.shape, documents->words, topics};

    TopicPriors& priors = plan.priors;
    const auto isPrior = [](double prior) { return prior >= 0 && prior < 1e100; };
    if (!priors.ofWords.empty()) {
        archive.field("word_priors", priors.ofWords);
        archive.require("word_priors", std::ranges::all_of(priors.ofWords, [&](double prior) {
                            return prior > 0 && isPrior(prior);
                        }));
    }
    if (!priors.ofTopics.empty()) {
        archive.field("topic_priors", priors.ofTopics);
        archive.field("new_topic_prior", priors.ofNewTopics);
        archive.require(
            "topic_priors",
            isPrior(priors.ofNewTopics) &&
                std::ranges::equal(priors.ofTopics, counts.totals(), [&](double prior, int tokens) {
                    return isPrior(prior) && (prior > 0) == (tokens > 0);
                }));
    }
    model->archive(archive.section("model"));
}

}  // namespace tempera
