

#include "kinds/topics/lda.h"

#include <algorithm>

namespace tempera {
namespace {

void countTopics(std::span<const Topic> topics, Range tokens, std::vector<int>& counts) {
    std::ranges::fill(counts, 0);
    for (const Topic topic : topics.subspan(tokens.begin, tokens.size())) ++counts[topic];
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

Moves sweepDocuments(const Documents& documents, Range chosen, std::span<Topic> topics,
                     const LdaShape& shape, TopicCounts& counts, QuickRandom& random) {
    std::vector<int> inDocument(shape.topics);
    std::vector<double> factors(shape.topics);  // The part of a weight that all words share.
    std::vector<double> sums(shape.topics);
    const auto refresh = [&](int topic) {
        factors[topic] =
            (inDocument[topic] + shape.alpha) / (counts.totals()[topic] + shape.words * shape.beta);
    };
    const auto add = [&](std::uint32_t word, Topic topic, int count) {
        counts.add(word, topic, count);
        inDocument[topic] += count;
        refresh(topic);
    };
    Moves moves;
    for (int document = chosen.begin; document < chosen.end; ++document) {
        const Range tokens = documents.tokensOf(document);
        countTopics(topics, tokens, inDocument);
        for (int topic = 0; topic < shape.topics; ++topic) refresh(topic);
        for (int token = tokens.begin; token < tokens.end; ++token) {
            const std::uint32_t word = documents.words[token];
            const Topic old = topics[token];
            add(word, old, -1);
            double total = 0;
            for (int topic = 0; const std::int32_t count : counts.ofWord(word)) {
                sums[topic] = total += factors[topic] * (count + shape.beta);
                ++topic;
            }
            const double mark = random.uniform() * total;
            const auto drawn = static_cast<Topic>(std::count_if(
                sums.begin(), sums.end() - 1, [&](double sum) { return sum < mark; }));
            add(word, topics[token] = drawn, 1);
            if (drawn != old) moves.push_back({word, old, drawn});
        }
    }
    return moves;
}

std::vector<double> heldOutProbabilities(const Documents& training, std::span<const Topic> topics,
                                         const Documents& heldOut, const LdaShape& shape,
                                         const TopicCounts& counts) {
    std::vector<double> probabilities(heldOut.words.size());
    std::vector<int> inDocument(shape.topics);
    std::vector<double> factors(shape.topics);
    for (int document = 0; document < training.count(); ++document) {
        const Range seen = training.tokensOf(document);
        countTopics(topics, seen, inDocument);
        for (int topic = 0; topic < shape.topics; ++topic) {
            factors[topic] = (inDocument[topic] + shape.alpha) /
                             (seen.size() + shape.topics * shape.alpha) /
                             (counts.totals()[topic] + shape.words * shape.beta);
        }
        for (int token = heldOut.starts[document]; token < heldOut.starts[document + 1]; ++token) {
            double sum = 0;
            for (int topic = 0; const std::int32_t count : counts.ofWord(heldOut.words[token]))
                sum += factors[topic++] * (count + shape.beta);
            probabilities[token] = sum;
        }
    }
    return probabilities;
}

}  // namespace tempera
