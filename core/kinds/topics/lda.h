#pragma once

#include <span>
#include <utility>

#include "formats/corpora/corpus.h"
#include "numeric/quick_random.h"

// Collapsed Gibbs sampling of latent Dirichlet allocation (Griffiths and Steyvers 2004).
namespace tempera {

using Topic = std::uint16_t;

struct LdaShape {
    int words = 0;
    int topics = 0;
    double alpha = 0.1;  // The prior of a document's topics.
    double beta = 0.01;  // Of a topic's words.
};

// A token that has changed its topic.
struct Move {
    std::uint32_t word = 0;
    Topic from = 0;
    Topic to = 0;
};
using Moves = std::vector<Move>;

// How often each word has each topic. After the last word comes a row of totals.
class TopicCounts {
public:
    TopicCounts(const LdaShape& shape, std::vector<std::int32_t> cells)
        : words_(shape.words), topics_(shape.topics), cells_(std::move(cells)) {}
    TopicCounts(const LdaShape& shape, std::span<const std::uint32_t> words,
                std::span<const Topic> topics);

    std::size_t place(std::uint32_t word, int topic) const {
        return std::size_t{word} * topics_ + topic;
    }
    std::span<const std::int32_t> ofWord(std::uint32_t word) const {
        return std::span(cells_).subspan(place(word, 0), topics_);
    }
    std::span<const std::int32_t> totals() const { return ofWord(words_); }
    std::vector<std::int32_t>& cells() { return cells_; }
    const std::vector<std::int32_t>& cells() const { return cells_; }

    void add(std::uint32_t word, Topic topic, int count) {
        cells_[place(word, topic)] += count;
        cells_[place(words_, topic)] += count;
    }
    void apply(const Moves& moves, int sign = 1);  // -1 takes them back.

private:
    std::uint32_t words_;
    int topics_;
    std::vector<std::int32_t> cells_;
};

// Draws the topic of every token of some documents, with the weights
// (N_dk + alpha) (N_wk + beta) / (N_k + V beta). `topics` has one for each token of `documents`.
Moves sweepDocuments(const Documents& documents, Range chosen, std::span<Topic> topics,
                     const LdaShape& shape, TopicCounts& counts, QuickRandom& random);

// The probability of each held-out token, given the topics of the others in its document.
std::vector<double> heldOutProbabilities(const Documents& training, std::span<const Topic> topics,
                                         const Documents& heldOut, const LdaShape& shape,
                                         const TopicCounts& counts);

}  // namespace tempera
