#include "formats/corpora/corpus.h"

#include <fmt/format.h>

#include "system/text.h"
#include "system/words.h"

namespace tempera {

void Corpus::dropWords(const WordSet& unwanted) {
    constexpr std::uint32_t kDropped = UINT32_MAX;
    std::vector<std::uint32_t> renumbered;
    std::vector<std::string> keptWords;
    for (std::string& word : vocabulary) {
        const bool drops = unwanted.contains(inLowerCase(word));
        renumbered.push_back(drops ? kDropped : static_cast<std::uint32_t>(keptWords.size()));
        if (!drops) keptWords.push_back(std::move(word));
    }
    Documents kept;
    for (int document = 0; document < documents.count(); ++document) {
        for (int token = documents.starts[document]; token < documents.starts[document + 1];
             ++token) {
            if (const std::uint32_t word = renumbered[documents.words[token]]; word != kDropped)
                kept.words.push_back(word);
        }
        if (std::ssize(kept.words) > kept.starts.back()) kept.endDocument();
    }
    if (const std::int64_t stops = std::ssize(documents.words) - std::ssize(kept.words); stops > 0)
        notes.push_back(fmt::format("It leaves out {}.", counted(stops, "stop word")));
    if (const int empty = documents.count() - kept.count(); empty > 0)
        notes.push_back(fmt::format("It leaves out {}.", counted(empty, "empty document")));
    vocabulary = std::move(keptWords);
    documents = std::move(kept);
}

}  // namespace tempera
