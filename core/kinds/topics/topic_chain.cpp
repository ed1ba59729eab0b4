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

TopicChain::TopicChain(const Documents& training, const LdaShape& shape, std::uint64_t seed)
    : documents(&training),
      plan{shape, seed},
      topics(randomTopics(training.words.size(), shape.topics, seed)),
      counts(shape, training.words, topics) {}

void TopicChain::setSampler(const GibbsOptions& sampler, const Delays& simulated) {
    options = sampler;
    delays = simulated;
    plan.workers = sampler.timing == GibbsOptions::Sequential ? 1 : sampler.workers;
    plan.pieces = sampler.isAsynchronous() ? TopicPlan::kAsyncPieces : 1;
    setupId = Ranks::newSetupId();
    staleness = {};
}

void TopicChain::advance(std::int64_t sweeps) {
    constexpr std::array kWays{sweepInSimulation, sweepOnThreads, sweepOnRanks};
    const std::int64_t stint = options.isAsynchronous() && options.isReal() ? sweeps : 1;
    for (const std::int64_t end = sweep + sweeps; sweep < end; sweep += stint)
        kWays[static_cast<int>(options.transport)](*this, stint);
}

Moves TopicChain::sweepPiece(std::int64_t number, int worker, int piece, TopicCounts& seen) {
    QuickRandom random = plan.randomFor(number, worker, piece);
    return sweepDocuments(*documents, evenPart(*documents, documentsOf(worker), piece, plan.pieces),
                          topics, plan.shape, seen, random);
}

void TopicChain::archive(const Archive& archive) {
    archive.counter("sweep", sweep);
    archive.field("topics", topics);
    archive.require("topics", std::ranges::all_of(
                                  topics, [&](int topic) { return topic < plan.shape.topics; }));
    staleness.archive(archive.section("staleness"));
    if (archive.isRestoring()) counts = {plan.shape, documents->words, topics};
}

}  // namespace tempera
