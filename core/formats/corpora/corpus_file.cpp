#include "formats/corpora/corpus_file.h"

#include <algorithm>
#include <functional>

#include "formats/corpora/plain_text.h"
#include "formats/corpora/word_counts.h"
#include "formats/file_format.h"
#include "formats/tables/text_table.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

std::string plainNameOf(const fs::path& file) {
    std::string name = inLowerCase(fileNameOf(file));
    if (name.ends_with(".gz")) name.resize(name.size() - 3);
    return name;
}

// All but notes and hidden files.
std::vector<fs::path> corpusFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = plainNameOf(entry->path());
        if (name.starts_with('.') || name == "__macosx") {
            entry.disable_recursion_pending();
        } else if (isFile(*entry) && !name.starts_with("readme") && !name.starts_with("licen")) {
            files.push_back(entry->path());
        }
    }
    if (error) refuse("cannot read the folder {}: {}", asText(folder), error.message());
    std::ranges::sort(files);
    return files;
}

bool isTextFile(const fs::path& file) {
    return plainNameOf(file).ends_with(".txt");
}

bool isVocabularyFile(const fs::path& file) {
    const std::string name = plainNameOf(file);
    return name.starts_with("vocab.") || name.ends_with("vocab") || name == "vocabulary.txt";
}

fs::path vocabularyBeside(const fs::path& counts) {
    const std::string name = fileNameOf(counts);
    const std::string stem = name.substr(0, name.find('.'));
    // UCI pairs docword.nips.txt with vocab.nips.txt, and gensim adds .vocab.
    std::string uci =
        name.starts_with("docword.") ? "vocab" + name.substr(stem.size()) : "vocab.txt";
    if (uci.ends_with(".gz")) uci.resize(uci.size() - 3);
    for (const std::string& candidate :
         {name + ".vocab", stem + ".vocab", uci, uci + ".gz", std::string("vocabulary.txt")}) {
        if (isFile(counts.parent_path() / asPath(candidate)))
            return counts.parent_path() / asPath(candidate);
    }
    return {};
}

// Under its usual name, a damaged one is still refused by its own reader.
bool isUci(const fs::path& file) {
    return plainNameOf(file).starts_with("docword.") || looksLikeUci(file);
}

Corpus corpusInFile(const fs::path& path, fs::path vocabulary, const std::stop_token& stop) {
    if (isFile(path) && fileFormatOf(path) != FileFormat::Other)
        refuse("{} holds arrays, where a corpus is text", asText(path));
    const bool isLdaC = looksLikeLdaC(path);
    if (!isLdaC && !isUci(path)) return readDocumentPerLine(path, stop);
    if (vocabulary.empty()) vocabulary = vocabularyBeside(path);
    std::vector<std::string> words;
    if (!vocabulary.empty()) words = readVocabulary(vocabulary);
    Corpus corpus = (isLdaC ? readLdaC : readUci)(path, std::move(words), stop);
    if (!vocabulary.empty())
        corpus.notes.push_back(fmt::format("Its words are in {}.", fileNameOf(vocabulary)));
    return corpus;
}

Corpus corpusInFolder(const fs::path& folder, const fs::path& vocabulary,
                      const std::stop_token& stop) {
    std::vector<fs::path> files = corpusFilesIn(folder);
    // Counts come with their vocabulary, and often with the text that they were made from.
    if (std::ranges::any_of(files, isVocabularyFile) &&
        std::ranges::count_if(files, holdsWordCounts) == 1)
        std::erase_if(files, std::not_fn(holdsWordCounts));
    if (files.size() == 2 && std::ranges::count_if(files, isVocabularyFile) == 1)
        std::erase_if(files, isVocabularyFile);
    if (files.size() == 1) return corpusInFile(files.front(), vocabulary, stop);
    const std::size_t others =
        std::ranges::any_of(files, isTextFile) ? std::erase_if(files, std::not_fn(isTextFile)) : 0;
    Corpus corpus = readDocumentPerFile(files, stop);
    if (others > 0)
        corpus.notes.push_back(
            fmt::format("Left out {} whose name does not end in .txt.", counted(others, "file")));
    return corpus;
}

}  // namespace

bool holdsWordCounts(const fs::path& path) try {
    if (isFolder(path)) return std::ranges::any_of(filesIn(path), holdsWordCounts);
    return looksLikeLdaC(path) || isUci(path);
} catch (const InputError&) {
    return false;
}

bool holdsProse(const fs::path& path) try {
    if (isFolder(path)) {
        constexpr std::size_t kFilesSeen = 50;
        std::vector<fs::path> files = corpusFilesIn(path);
        files.resize(std::min(files.size(), kFilesSeen));
        return 2 * std::ranges::count_if(files, holdsProse) > std::ssize(files);
    }
    constexpr std::size_t kBytesSeen = 20'000;
    std::size_t bytes = 0;
    std::size_t inWords = 0;
    std::size_t separators = 0;
    TextLines lines(path, kMostTableBytes);
    while (bytes < kBytesSeen) {
        const auto line = lines.next();
        if (!line) break;
        const std::string_view start = line->substr(0, kBytesSeen);
        bytes += start.size() + 1;
        for (const std::string& word : wordsIn(start)) inWords += word.size();
        for (const char letter : start)
            separators += letter == ',' || letter == ';' || letter == '\t' ? 1 : 0;
    }
    // In a table of words, a separator follows every few letters.
    return 2 * inWords > bytes && 20 * separators < bytes;
} catch (const InputError&) {
    return false;
}

Corpus readCorpus(const fs::path& path, const fs::path& vocabulary, const WordSet& stopWords,
                  const std::stop_token& stop) {
    Corpus corpus = isFolder(path) ? corpusInFolder(path, vocabulary, stop)
                                   : corpusInFile(path, vocabulary, stop);
    corpus.dropWords(stopWords);
    if (corpus.documents.count() == 0) {
        refuse(
            "{} has no words, stop words aside; give LDA-C, UCI bag-of-words, a document to a "
            "line, or a folder of text files",
            asText(path));
    }
    return corpus;
}

}  // namespace tempera
