#include "formats/corpora/word_counts.h"

#include <algorithm>
#include <array>

#include "formats/tables/text_cells.h"
#include "formats/tables/word_lines.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

bool isIdAndCount(std::string_view word) {
    const std::size_t colon = word.find(':');
    return colon != std::string_view::npos && isWholeNumber(word.substr(0, colon)) &&
           numberIn(word.substr(colon + 1));
}

// From 0, whatever the file counts from.
std::uint32_t wordIdIn(const WordLines& lines, std::string_view text, int first,
                       std::int64_t words) {
    const std::int64_t id =
        lines.wholeNumber(text, 0, Corpus::kMostWords - 1 + first, "a word id") - first;
    if (id < 0 || id >= words) {
        lines.refuseLine(
            "the word id {} is outside the vocabulary, whose {} run from {}; check that they "
            "belong together",
            text, counted(words, "word"), first);
    }
    return static_cast<std::uint32_t>(id);
}

int wordCountIn(const WordLines& lines, std::string_view text, std::int64_t tokensSoFar) {
    const std::int64_t count = lines.wholeNumber(text, 0, Documents::kMostTokens, "a count");
    if (tokensSoFar + count > Documents::kMostTokens)
        lines.refuseLine("the corpus passes the limit of {} tokens; use a part of it",
                         withCommas(Documents::kMostTokens));
    return static_cast<int>(count);
}

void nameByNumbers(Corpus& corpus, std::int64_t words, int first) {
    if (!corpus.vocabulary.empty()) return;
    for (std::int64_t word = 0; word < words; ++word)
        corpus.vocabulary.push_back(fmt::format("#{}", word + first));
    corpus.notes.emplace_back(
        "No vocabulary was found, so words are numbers; set target.vocabulary.");
}

}  // namespace

bool looksLikeLdaC(const std::filesystem::path& path) {
    WordLines lines(path, '#');
    while (lines.next()) {
        const auto& words = lines.words();
        if (words.size() > 1) return isWholeNumber(words[0]) && isIdAndCount(words[1]);
        if (words[0] != "0") break;
    }
    return false;
}

bool looksLikeUci(const std::filesystem::path& path) {
    WordLines lines(path, '#');
    return std::ranges::all_of(std::array{1U, 1U, 1U, 3U}, [&](unsigned width) {
        return lines.next() && lines.words().size() == width && isWholeNumber(lines.words()[0]);
    });
}

Corpus readLdaC(const std::filesystem::path& path, std::vector<std::string> vocabulary,
                const std::stop_token& stop) {
    const std::int64_t known = vocabulary.empty() ? Corpus::kMostWords : std::ssize(vocabulary);
    Corpus corpus{.vocabulary = std::move(vocabulary), .notes = {"It is read as LDA-C."}};
    std::vector<std::uint32_t>& words = corpus.documents.words;
    for (WordLines lines(path, '#', stop); lines.next(); corpus.documents.endDocument()) {
        if (corpus.documents.count() == Corpus::kMostDocuments)
            lines.refuseLine("the corpus passes the limit of {} documents",
                             withCommas(Corpus::kMostDocuments));
        const auto pairs = std::span(lines.words()).subspan(1);
        const std::int64_t promised =
            lines.wholeNumber(lines.words()[0], 0, Corpus::kMostWords, "a number of words");
        if (promised != std::ssize(pairs))
            lines.refuseLine("it promises {} and lists {}", counted(promised, "word"),
                             pairs.size());
        for (const std::string_view pair : pairs) {
            const std::size_t colon = pair.find(':');
            if (colon == std::string_view::npos)
                lines.refuseLine("\"{:.40}\" is not written as id:count", pair);
            const std::uint32_t word = wordIdIn(lines, pair.substr(0, colon), 0, known);
            words.insert(words.end(), wordCountIn(lines, pair.substr(colon + 1), std::ssize(words)),
                         word);
        }
    }
    nameByNumbers(corpus, words.empty() ? 0 : std::ranges::max(words) + 1, 0);
    return corpus;
}

Corpus readUci(const std::filesystem::path& path, std::vector<std::string> vocabulary,
               const std::stop_token& stop) {
    WordLines lines(path, '#', stop);
    const auto header = [&](std::int64_t most, const char* what) {
        if (!lines.next() || lines.words().size() != 1) lines.refuseLine("this should be {}", what);
        return lines.wholeNumber(lines.words()[0], 0, most, what);
    };
    const std::int64_t documents = header(Corpus::kMostDocuments, "the number of documents");
    const std::int64_t words = header(Corpus::kMostWords, "the number of words");
    if (!vocabulary.empty() && std::ssize(vocabulary) != words)
        lines.refuseLine("it has {}, and the vocabulary {}; check that they belong together",
                         counted(words, "word"), withCommas(std::ssize(vocabulary)));
    const std::int64_t promised = header(Documents::kMostTokens, "the number of counts");

    struct Count {
        std::int64_t document;
        std::uint32_t word;
        int times;
    };
    std::vector<Count> counts;
    for (std::int64_t tokens = 0; lines.next(); tokens += counts.back().times) {
        const auto& cells = lines.words();
        if (cells.size() != 3) lines.refuseLine("this should be a document, a word id and a count");
        if (std::ssize(counts) == promised)
            lines.refuseLine("there are more counts than the {} promised", withCommas(promised));
        counts.push_back({lines.wholeNumber(cells[0], 1, documents, "a document's number"),
                          wordIdIn(lines, cells[1], 1, words),
                          wordCountIn(lines, cells[2], tokens)});
    }
    if (std::ssize(counts) < promised)
        lines.refuseLine("the file ends after {} of its {} counts", withCommas(std::ssize(counts)),
                         withCommas(promised));

    std::ranges::sort(counts, {},
                      [](const Count& each) { return std::pair(each.document, each.word); });
    Corpus corpus{.vocabulary = std::move(vocabulary),
                  .notes = {"It is read as UCI bag-of-words."}};
    auto next = counts.begin();
    for (std::int64_t document = 1; document <= documents; ++document) {
        for (; next != counts.end() && next->document == document; ++next)
            corpus.documents.words.insert(corpus.documents.words.end(), next->times, next->word);
        corpus.documents.endDocument();
    }
    nameByNumbers(corpus, words, 1);
    return corpus;
}

std::vector<std::string> readVocabulary(const std::filesystem::path& path) {
    constexpr std::size_t kLargest = 200'000'000;
    std::vector<std::string> words;
    TextLines lines(path, kLargest);
    while (const auto line = lines.next()) {
        if (words.size() > Corpus::kMostWords) break;
        const std::string_view word = withoutBlanks(*line);
        words.emplace_back(word.substr(0, word.find('\t')));
    }
    while (!words.empty() && words.back().empty()) words.pop_back();
    if (words.empty() || words.size() > Corpus::kMostWords)
        refuse("{}: a vocabulary has a word to a line, and from 1 to {} of them", asText(path),
               withCommas(Corpus::kMostWords));
    return words;
}

}  // namespace tempera
