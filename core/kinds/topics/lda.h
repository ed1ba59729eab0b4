#pragma once

#include <span>
#include <utility>

#include "kinds/topics/corpora.h"
#include "numeric/quick_random.h"

// Collapsed Gibbs sampling of latent Dirichlet allocation (Griffiths and Steyvers 2004), and of the
// models that differ from it in their priors.
namespace tempera {

using Topic = std::uint16_t;

struct LdaShape {
    int words = 0;
    int topics = 0;
    double alpha = 0.1;  // The prior of a document's topics.
    double beta = 0.01;  // Of a topic's words.
};

inline constexpr double kLeastPrior = 1e-200;  // Zero would mean that there is none.

// What a worker needs of a model, beyond counts. Where a list is empty, the shape's prior holds.
struct TopicPriors {
    std::vector<double> ofTopics;  // In place of alpha. A topic with none is not in use.
    double ofNewTopics = 0;
    double gamma = 0;             // A new topic takes a Beta(1, gamma) share of that.
    std::vector<double> ofWords;  // In place of beta, laid out as TopicCounts are.
    bool keepsOwnCounts = false;  // A worker counts only its own documents.

    static auto tied(auto& self) {
        return std::tie(self.ofTopics, self.ofNewTopics, self.gamma, self.ofWords,
                        self.keepsOwnCounts);
    }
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

// One worker's view of a model.
struct TopicView {
    const LdaShape& shape;
    const TopicPriors& priors;
    bool isAlone = true;  // No other worker can be using a topic that it has emptied.
};

struct Swept {
    Moves moves;
    std::vector<double> ofTopics;  // If topics can be opened: their priors, as it has left them.
};

// Draws the topic of every token of some documents, with the weights
// (N_dk + alpha_k) (N_wk + beta_wk) / (N_k + the sum of beta_wk), and for a new topic its prior
// over V. `topics` has one for each token of `documents`.
Swept sweepDocuments(const Documents& documents, Range chosen, std::span<Topic> topics,
                     const TopicView& view, TopicCounts& counts, QuickRandom& random);

// Appends the probability of each held-out token, given the topics of the others in its document.
void addHeldOutProbabilities(const SplitCorpus& corpus, Range chosen, std::span<const Topic> topics,
                             const TopicView& view, const TopicCounts& counts,
                             std::vector<double>& probabilities);

}  // namespace tempera
