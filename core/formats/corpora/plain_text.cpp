#include "formats/corpora/plain_text.h"

#include <unordered_map>

#include "formats/tables/text_lines.h"
#include "formats/tables/text_table.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/utf8.h"
#include "system/words.h"

namespace tempera {
namespace {

class WordReader {
public:
    explicit WordReader(std::stop_token stop) : stop_(std::move(stop)) {}

    void read(const std::filesystem::path& path, bool documentPerLine) {
        TextLines lines(path, kMostTableBytes);
        while (const auto line = lines.next()) {
            if (stop_.stop_requested()) throw Cancelled();
            addWordsOf(*line);
            if (documentPerLine) corpus_.documents.endDocument();
            checkLimits(path, lines.number());
        }
        if (!documentPerLine) corpus_.documents.endDocument();
        if (lines.recodedLines() > 0) recoded_.push_back(fileNameOf(path));
    }

    Corpus finish(const char* howItIsRead) {
        corpus_.notes.emplace_back(howItIsRead);
        if (!recoded_.empty()) {
            corpus_.notes.push_back(fmt::format(
                "Text that is not UTF-8 is read as Windows-1252, in {}{}.",
                asUtf8(recoded_.front()),
                recoded_.size() > 1 ? " and " + counted(std::ssize(recoded_) - 1, "other file")
                                    : ""));
        }
        return std::move(corpus_);
    }

private:
    void addWordsOf(std::string_view text) {
        for (const std::string& word : wordsIn(text)) {
            const auto [entry, isNew] = numbers_.try_emplace(word, numbers_.size());
            if (isNew) corpus_.vocabulary.push_back(word);
            corpus_.documents.words.push_back(entry->second);
        }
    }

    void checkLimits(const std::filesystem::path& path, std::int64_t line) const {
        const auto check = [&](std::int64_t count, int most, const char* noun) {
            if (count <= most) return;
            refuse("{}, line {}: the corpus passes the limit of {}; use a part of it", asText(path),
                   line, counted(most, noun));
        };
        check(corpus_.documents.count(), Corpus::kMostDocuments, "document");
        check(std::ssize(corpus_.documents.words), Documents::kMostTokens, "token");
        check(std::ssize(corpus_.vocabulary), Corpus::kMostWords, "different word");
    }

    std::stop_token stop_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::vector<std::string> recoded_;
    Corpus corpus_;
};

}  // namespace

Corpus readDocumentPerLine(const std::filesystem::path& path, const std::stop_token& stop) {
    WordReader reader(stop);
    reader.read(path, true);
    return reader.finish("Each line is a document.");
}

Corpus readDocumentPerFile(const std::vector<std::filesystem::path>& files,
                           const std::stop_token& stop) {
    WordReader reader(stop);
    for (const std::filesystem::path& file : files) reader.read(file, false);
    return reader.finish("Each file is a document.");
}

WordSet wordsInFile(const std::filesystem::path& path) {
    const std::vector<std::string> words = readDocumentPerFile({path}, {}).vocabulary;
    return {words.begin(), words.end()};
}

}  // namespace tempera
