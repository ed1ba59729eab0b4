

#include "kinds/topics/lda.h"

#include <algorithm>
#include <numeric>

namespace tempera {
namespace {

// The weights of the topics for the words of one document.
class TopicWeights {
public:
    TopicWeights(const TopicView& view, const TopicCounts& counts)
        : ofTopics(view.priors.ofTopics),
          ofNewTopics(view.priors.ofNewTopics),
          inDocument(view.shape.topics),
          view_(view),
          counts_(&counts),
          factors_(view.shape.topics),
          sums_(view.shape.topics) {
        if (ofTopics.empty()) ofTopics.assign(view.shape.topics, view.shape.alpha);
        inUse = view.shape.topics;
        while (inUse > 1 && ofTopics[inUse - 1] == 0) --inUse;
    }

    void startDocument(std::span<const Topic> topics, Range tokens) {
        std::ranges::fill(inDocument, 0);
        for (const Topic topic : topics.subspan(tokens.begin, tokens.size())) ++inDocument[topic];
        for (int topic = 0; topic < inUse; ++topic) refresh(topic);
    }

    // The part of a weight that all words share.
    void refresh(int topic) {
        const LdaShape& shape = view_.shape;
        const std::vector<double>& ofWords = view_.priors.ofWords;
        const double strength = ofWords.empty() ? shape.words * shape.beta
                                                : ofWords[counts_->place(shape.words, topic)];
        factors_[topic] =
            (inDocument[topic] + ofTopics[topic]) / (counts_->totals()[topic] + strength);
    }

    // Running sums over the topics in use.
    std::span<const double> sumsFor(std::uint32_t word) {
        const auto counts = counts_->ofWord(word).first(inUse);
        double total = 0;
        if (view_.priors.ofWords.empty()) {
            const double beta = view_.shape.beta;
            for (int topic = 0; topic < inUse; ++topic)
                sums_[topic] = total += factors_[topic] * (counts[topic] + beta);
        } else {
            const double* betas = &view_.priors.ofWords[counts_->place(word, 0)];
            for (int topic = 0; topic < inUse; ++topic)
                sums_[topic] = total += factors_[topic] * (counts[topic] + betas[topic]);
        }
        return std::span(sums_).first(counts.size());
    }

    std::vector<double> ofTopics;
    double ofNewTopics;
    std::vector<int> inDocument;
    int inUse = 0;  // No later topic is.

private:
    TopicView view_;
    const TopicCounts* counts_;
    std::vector<double> factors_;
    std::vector<double> sums_;
};

// Where the next new topic would go; the number of topics if there is no room.
int placeForNewTopic(const TopicView& view, const std::vector<double>& now) {
    int emptied = view.shape.topics;
    for (int topic = 0; topic < view.shape.topics; ++topic) {
        if (now[topic] > 0) continue;
        if (view.priors.ofTopics[topic] == 0) return topic;
        if (view.isAlone) emptied = topic;
    }
    return emptied;
}

}  // namespace

TopicCounts::TopicCounts(const LdaShape& shape, std::span<const std::uint32_t> words,
                         std::span<const Topic> topics)
    : TopicCounts(shape, std::vector<std::int32_t>(static_cast<std::size_t>(shape.words + 1) *
                                                   shape.topics)) {
    for (std::size_t token = 0; token < words.size(); ++token) add(words[token], topics[token], 1);
}

void TopicCounts::apply(const Moves& moves, int sign) {
    for (const auto& [word, from, to] : moves) {
        add(word, from, -sign);
        add(word, to, sign);
    }
}

Swept sweepDocuments(const Documents& documents, Range chosen, std::span<Topic> topics,
                     const TopicView& view, TopicCounts& counts, QuickRandom& random) {
    const bool opensTopics = view.priors.gamma > 0;
    TopicWeights weights(view, counts);
    int next = opensTopics ? placeForNewTopic(view, weights.ofTopics) : view.shape.topics;
    const auto add = [&](std::uint32_t word, Topic topic, int count) {
        counts.add(word, topic, count);
        weights.inDocument[topic] += count;
        // An empty topic gives its share back, and a new one takes a part of what is left.
        if (opensTopics && counts.totals()[topic] == std::max(0, count)) {
            double& own = weights.ofTopics[topic];
            const double left = weights.ofNewTopics + own;
            own = count > 0
                      ? std::max(kLeastPrior,
                                 -left * std::expm1(std::log(random.uniform()) / view.priors.gamma))
                      : 0;
            weights.ofNewTopics = std::max(0.0, left - own);
            weights.inUse = std::max(weights.inUse, topic + 1);
            next = placeForNewTopic(view, weights.ofTopics);
        }
        weights.refresh(topic);
    };
    Moves moves;
    for (int document = chosen.begin; document < chosen.end; ++document) {
        const Range tokens = documents.tokensOf(document);
        weights.startDocument(topics, tokens);
        for (int token = tokens.begin; token < tokens.end; ++token) {
            const std::uint32_t word = documents.words[token];
            const Topic old = topics[token];
            add(word, old, -1);
            const std::span<const double> sums = weights.sumsFor(word);
            const double ofNew =
                next < view.shape.topics ? weights.ofNewTopics / view.shape.words : 0;
            const double mark = random.uniform() * (sums.back() + ofNew);
            const auto drawn = static_cast<Topic>(
                mark > sums.back() ? next
                                   : std::count_if(sums.begin(), sums.end() - 1,
                                                   [&](double sum) { return sum < mark; }));
            add(word, topics[token] = drawn, 1);
            if (drawn != old) moves.push_back({word, old, drawn});
        }
    }
    return {std::move(moves), opensTopics ? weights.ofTopics : std::vector<double>()};
}

void addHeldOutProbabilities(const SplitCorpus& corpus, Range chosen, std::span<const Topic> topics,
                             const TopicView& view, const TopicCounts& counts,
                             std::vector<double>& probabilities) {
    TopicWeights weights(view, counts);
    const double prior =
        std::accumulate(weights.ofTopics.begin(), weights.ofTopics.end(), weights.ofNewTopics);
    for (int document = chosen.begin; document < chosen.end; ++document) {
        const Range seen = corpus.training.tokensOf(document);
        weights.startDocument(topics, seen);
        const Range held = corpus.heldOut.tokensOf(document);
        for (int token = held.begin; token < held.end; ++token) {
            const double weight = weights.sumsFor(corpus.heldOut.words[token]).back() +
                                  weights.ofNewTopics / view.shape.words;
            probabilities.push_back(weight / (seen.size() + prior));
        }
    }
}

}  // namespace tempera
