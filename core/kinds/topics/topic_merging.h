#pragma once

#include <map>

#include "kinds/topics/lda.h"

// Workers open topics unknown to each other. These say which of them are to be one.
namespace tempera {

enum class Merge : std::uint8_t { ById, Matching, Greedy };

struct NewTopic {
    std::map<std::uint32_t, int> words;  // With their counts.
    int tokens = 0;
    int parts = 1;  // The workers' topics that it is made of.

    void add(const NewTopic& other);
};

// For each row, its own column, at the least total cost. There are no fewer columns than rows.
std::vector<int> cheapestMatching(const std::vector<std::vector<double>>& costs);

class TopicMerger {
public:
    // There is room for `most`. Past that, a topic joins the nearest however far that is.
    TopicMerger(const LdaShape& shape, Merge rule, double within, int most)
        : shape_(shape), rule_(rule), within_(within), most_(most) {}

    // Takes one worker's, and gives the index in merged() of each.
    std::vector<int> add(const std::vector<NewTopic>& topics);
    const std::vector<NewTopic>& merged() const { return merged_; }

private:
    std::vector<int> partnersOf(const std::vector<NewTopic>& topics) const;

    LdaShape shape_;
    Merge rule_;
    double within_;
    int most_;
    std::vector<NewTopic> merged_;
};

}  // namespace tempera
