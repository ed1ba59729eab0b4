#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "numeric/range.h"

namespace tempera {

// Words by their numbers, document after document.
struct Documents {
    static constexpr int kMostTokens = 100'000'000;

    std::vector<std::uint32_t> words;
    std::vector<int> starts{0};

    int count() const { return static_cast<int>(starts.size()) - 1; }
    Range tokensOf(int document) const { return {starts[document], starts[document + 1]}; }
    Range tokensOf(Range documents) const {
        return {starts[documents.begin], starts[documents.end]};
    }
    void endDocument() { starts.push_back(static_cast<int>(words.size())); }
    static auto tied(auto& self) { return std::tie(self.words, self.starts); }
};

using WordSet = std::set<std::string, std::less<>>;

struct Corpus {
    static constexpr int kMostDocuments = 10'000'000;
    static constexpr int kMostWords = 1'000'000;

    Documents documents;
    std::vector<std::string> vocabulary;
    std::vector<std::string> notes;  // On how it was read.

    // Also drops the documents that are then empty.
    void dropWords(const WordSet& unwanted);
};

}  // namespace tempera
