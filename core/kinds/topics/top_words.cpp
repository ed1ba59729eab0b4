#include "kinds/topics/top_words.h"

#include "system/utf8.h"

namespace tempera {

const Frame<std::uint8_t> frames::kTopWords(
    "top_words", {{"byte"}},
    "The commonest words of each topic, as text: a line for each topic, with tabs between words.");

Tensor<std::uint8_t> topWordsFrame(const TopicCounts& counts, std::span<const int> topics,
                                   const std::vector<std::string>& vocabulary) {
    constexpr std::size_t kMostShown = 12;
    using Entry = std::pair<int, std::uint32_t>;  // A count and its word.
    std::vector<std::vector<Entry>> leaders(topics.size());
    std::vector<int> toBeat(leaders.size());
    for (std::uint32_t word = 0; word < vocabulary.size(); ++word) {
        for (std::size_t topic = 0; topic < leaders.size(); ++topic) {
            const int count = counts.ofWord(word)[topics[topic]];
            if (count <= toBeat[topic]) continue;
            std::vector<Entry>& list = leaders[topic];
            list.emplace(std::ranges::upper_bound(list, count, std::greater(), &Entry::first),
                         count, word);
            if (list.size() > kMostShown) list.pop_back();
            if (list.size() == kMostShown) toBeat[topic] = list.back().first;
        }
    }
    std::string text;
    for (const std::vector<Entry>& list : leaders) {
        for (const Entry& entry : list)
            text += (&entry == list.data() ? "" : "\t") + vocabulary[entry.second];
        text += '\n';
    }
    return flatTensor(std::vector<std::uint8_t>(text.begin(), text.end()));
}

std::vector<std::vector<std::string>> topWordsIn(const TensorView<std::uint8_t>& frame) {
    std::vector<std::vector<std::string>> topics(1);
    std::string word;
    for (const std::uint8_t byte : frame.values) {
        if (byte != '\t' && byte != '\n') {
            word += static_cast<char>(byte < ' ' ? ' ' : byte);
            continue;
        }
        if (!word.empty()) topics.back().push_back(asUtf8(word));
        word.clear();
        if (byte == '\n') topics.emplace_back();
    }
    topics.pop_back();
    return topics;
}

}  // namespace tempera
