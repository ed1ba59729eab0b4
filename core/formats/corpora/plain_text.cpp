#include "formats/corpora/plain_text.h"

#include <locale>
#include <unordered_map>

#include "formats/tables/text_lines.h"
#include "formats/tables/text_table.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/utf8.h"
#include "system/words.h"

namespace tempera {
namespace {

// It knows the letters of every script, whatever the user's language.
std::locale unicodeLocale() {
    for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
        try {
            return {std::locale::classic(), name, std::locale::ctype};
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    return std::locale::classic();
}

class ProseReader {
public:
    explicit ProseReader(std::stop_token stop) : stop_(std::move(stop)) {}

    void read(const std::filesystem::path& path, bool documentPerLine) {
        TextLines lines(path, kMostTableBytes);
        while (const auto line = lines.next()) {
            if (stop_.stop_requested()) throw Cancelled();
            addWordsOf(*line);
            if (documentPerLine) corpus_.documents.endDocument();
            checkLimits(path, lines.number());
        }
        if (!documentPerLine) corpus_.documents.endDocument();
        if (lines.recodedLines() > 0) recoded_.push_back(path.filename().string());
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
        constexpr int kMostLetters = 60;
        while (!text.empty()) {
            word_.clear();
            int letters = 0;
            while (!text.empty()) {
                const auto character = static_cast<wchar_t>(takeCharacter(text).value_or(U' '));
                if (!letters_->is(std::ctype_base::alpha, character)) break;
                if (++letters <= kMostLetters) appendCharacter(letters_->tolower(character), word_);
            }
            if (letters < 2) continue;
            const auto [entry, isNew] = numbers_.try_emplace(word_, numbers_.size());
            if (isNew) corpus_.vocabulary.push_back(word_);
            corpus_.documents.words.push_back(entry->second);
        }
    }

    void checkLimits(const std::filesystem::path& path, std::int64_t line) const {
        const auto check = [&](std::int64_t count, int most, const char* noun) {
            if (count <= most) return;
            refuse("{}, line {}: the corpus passes the limit of {}; use a part of it",
                   path.string(), line, counted(most, noun));
        };
        check(corpus_.documents.count(), Corpus::kMostDocuments, "document");
        check(std::ssize(corpus_.documents.words), Documents::kMostTokens, "token");
        check(std::ssize(corpus_.vocabulary), Corpus::kMostWords, "different word");
    }

    std::stop_token stop_;
    std::locale locale_ = unicodeLocale();
    const std::ctype<wchar_t>* letters_ = &std::use_facet<std::ctype<wchar_t>>(locale_);
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::string word_;
    std::vector<std::string> recoded_;
    Corpus corpus_;
};

}  // namespace

Corpus readDocumentPerLine(const std::filesystem::path& path, const std::stop_token& stop) {
    ProseReader reader(stop);
    reader.read(path, true);
    return reader.finish("Each line is a document.");
}

Corpus readDocumentPerFile(const std::vector<std::filesystem::path>& files,
                           const std::stop_token& stop) {
    ProseReader reader(stop);
    for (const std::filesystem::path& file : files) reader.read(file, false);
    return reader.finish("Each file is a document.");
}

WordSet wordsInFile(const std::filesystem::path& path) {
    const std::vector<std::string> words = readDocumentPerFile({path}, {}).vocabulary;
    return {words.begin(), words.end()};
}

}  // namespace tempera
