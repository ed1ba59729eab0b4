#include "formats/corpora/corpus_file.h"

#include <algorithm>
#include <functional>

#include "formats/corpora/plain_text.h"
#include "formats/corpora/word_counts.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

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

Corpus corpusInFile(const fs::path& path, fs::path vocabulary, const std::stop_token& stop) {
    const bool isLdaC = looksLikeLdaC(path);
    if (!isLdaC && !looksLikeUci(path)) return readDocumentPerLine(path, stop);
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
    if (files.size() == 2 && std::ranges::count_if(files, isVocabularyFile) == 1)
        std::erase_if(files, isVocabularyFile);
    if (files.size() == 1) return corpusInFile(files.front(), vocabulary, stop);
    if (std::ranges::any_of(files, isTextFile)) std::erase_if(files, std::not_fn(isTextFile));
    return readDocumentPerFile(files, stop);
}

}  // namespace

bool looksLikeCorpus(const fs::path& path) try {
    if (!isFolder(path)) return looksLikeLdaC(path) || plainNameOf(path).starts_with("docword.");
    const std::vector<fs::path> files = corpusFilesIn(path);
    return std::ranges::any_of(files, isVocabularyFile) ||
           std::ranges::count_if(files, isTextFile) > 1;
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
