#include "formats/tables/alignment.h"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "formats/tables/text_table.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr std::string_view kSymbols = "-ABCDEFGHIJKLMNOPQRSTUVWXYZ*";

bool isLowerCase(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool isInsertion(char letter) {
    return isLowerCase(letter) || letter == '.';
}

void giveAlphabet(NumberTable& table, std::string_view alphabet) {
    std::vector<std::string> words(alphabet.size());
    std::ranges::transform(alphabet, words.begin(),
                           [](char letter) { return std::string(1, letter); });
    table.isAlignment = true;
    for (int site = 0; site < table.columns(); ++site) table.words[site] = words;
}

// Without the gap. The last count is that of blanks.
std::string alphabetFor(const std::array<std::int64_t, kSymbols.size() + 1>& counts) {
    const auto countOf = [&](std::string_view letters) {
        std::int64_t sum = 0;
        for (const char letter : letters) sum += counts[kSymbols.find(letter)];
        return sum;
    };
    const std::int64_t all = countOf(kSymbols.substr(1));
    if (10 * countOf("ACGTUN") >= 9 * all && countOf("EFIJLOPQZ") == 0) {
        if (countOf("U") == 0) return "ACGT";
        return countOf("T") == 0 ? "ACGU" : "ACGTU";
    }
    if (10 * countOf(ambiguousLetters(true)) < all) return "ACDEFGHIKLMNPQRSTVWY";
    std::string seen(kSymbols.substr(1));
    std::erase_if(seen, [&](char letter) { return countOf({&letter, 1}) == 0; });
    return seen;
}

}  // namespace

bool startsLikeFasta(const std::filesystem::path& path) try {
    TextLines lines(path, kMostTableBytes);
    bool isNamed = false;
    while (const auto line = lines.next()) {
        const std::string_view text = withoutBlanks(*line);
        if (text.empty() || text.starts_with(';') || text.starts_with('#')) continue;
        // A table may have a column called ">50".
        if (isNamed)
            return text.starts_with('>') || text.find_first_of(",;\t") == std::string_view::npos;
        if (!text.starts_with('>')) return false;
        isNamed = true;
    }
    return isNamed;
} catch (const InputError&) {
    return false;
}

std::string_view ambiguousLetters(bool ofProteins) {
    return ofProteins ? "BJOUXZ*" : "BDHKMNRSVWXY*";
}

AlignmentReader::AlignmentReader(std::filesystem::path path)
    : path_(std::move(path)), lines_(path_, kMostTableBytes) {}

std::optional<AlignmentReader::Sequence> AlignmentReader::readSequence() {
    while (const auto line = lines_.next()) {
        const std::string_view text = withoutBlanks(*line);
        if (text.empty() || text.starts_with(';') || text.starts_with('#')) continue;
        if (text.starts_with('>')) {
            const std::string_view name =
                text.substr(std::min(text.size(), text.find_first_not_of("> ")));
            auto whole = std::exchange(
                begun_,
                Sequence{std::string(name.substr(0, 40)), {}, static_cast<int>(lines_.number())});
            if (whole) return whole;
        } else if (begun_) {
            std::ranges::remove_copy(text, std::back_inserter(begun_->letters), ' ');
            NumberTable::checkSize(1, static_cast<double>(begun_->letters.size()), 1);
        }
    }
    return std::exchange(begun_, std::nullopt);
}

std::string AlignmentReader::sitesOf(const Sequence& sequence) const {
    std::string letters = sequence.letters;
    if (*hasInsertions_) std::erase_if(letters, isInsertion);
    for (char& letter : letters) {
        if (isLowerCase(letter)) letter = static_cast<char>(letter - 'a' + 'A');
        if (letter == '.' || letter == '~') letter = kGapLetter;
        if (letter == '?' || kSymbols.find(letter) != std::string_view::npos) continue;
        refuse("{}, line {}: sequence \"{}\" has {} at site {}, which is no letter or gap",
               asText(path_), sequence.line, sequence.name,
               letter > ' ' && letter <= '~' ? fmt::format("\"{}\"", letter) : "a character",
               &letter - letters.data() + 1);
    }
    return letters;
}

std::optional<NumberTable> AlignmentReader::next(int most, std::string_view blanks) {
    std::vector<Sequence> sequences;
    while (std::ssize(sequences) < most) {
        std::optional<Sequence> sequence = readSequence();
        if (!sequence) break;
        sequences.push_back(*std::move(sequence));
    }
    if (sequences.empty()) return std::nullopt;
    if (!hasInsertions_) {
        const auto matches = [](const Sequence& sequence) {
            return std::ranges::count_if(sequence.letters, std::not_fn(isInsertion));
        };
        hasInsertions_ =
            matches(sequences[0]) > 0 &&
            std::ranges::adjacent_find(sequences, std::not_equal_to(), matches) == sequences.end();
        sites_ = sitesOf(sequences[0]).size();
        if (sites_ == 0)
            refuse("{}, line {}: the first sequence is empty", asText(path_), sequences[0].line);
    }
    NumberTable table(static_cast<std::int64_t>(sites_));
    giveAlphabet(table, kSymbols);
    std::vector<float> row(sites_);
    for (const Sequence& sequence : sequences) {
        const std::string letters = sitesOf(sequence);
        if (letters.size() != sites_) {
            refuse(
                "{}, line {}: sequence \"{}\" has {} where the first has {}; align the sequences "
                "first",
                asText(path_), sequence.line, sequence.name, counted(std::ssize(letters), "site"),
                withCommas(static_cast<std::int64_t>(sites_)));
        }
        std::ranges::transform(letters, row.begin(), [&](char letter) {
            const bool isBlank = letter == '?' || blanks.find(letter) != std::string_view::npos;
            return isBlank ? NAN : static_cast<float>(kSymbols.find(letter));
        });
        table.append(row);
        table.lines.push_back(sequence.line);
    }
    return table;
}

NumberTable readAlignment(const std::filesystem::path& path, const std::stop_token& stop) {
    const std::optional<NumberTable> read =
        AlignmentReader(path).next(NumberTable::kMostRows + 1, "");
    if (!read) refuse("{} holds no sequence", asText(path));
    const auto symbolOf = [](float value) {
        return std::isnan(value) ? kSymbols.size() : static_cast<std::size_t>(value);
    };
    std::vector<float> row(read->columns());
    std::array<std::int64_t, kSymbols.size() + 1> counts{};
    for (int index = 0; index < read->rows(); ++index) {
        read->readRow(index, row);
        for (const float value : row) ++counts[symbolOf(value)];
    }
    std::string alphabet = alphabetFor(counts);
    std::string strange;
    std::int64_t strays = 0;
    std::array<float, kSymbols.size() + 1> places{};
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        const char letter = symbol < kSymbols.size() ? kSymbols[symbol] : '?';
        places[symbol] = static_cast<float>(std::min(alphabet.size(), alphabet.find(letter)));
        if (symbol == 0 || counts[symbol] == 0 || alphabet.find(letter) != std::string::npos)
            continue;
        strange += letter;
        strays += counts[symbol];
    }
    if (counts[0] + strays > 0) alphabet += kGapLetter;

    NumberTable table(read->columns());
    giveAlphabet(table, alphabet);
    table.lines = read->lines;
    for (int index = 0; index < read->rows(); ++index) {
        if (stop.stop_requested()) throw Cancelled();
        read->readRow(index, row);
        for (float& value : row) value = places[symbolOf(value)];
        table.append(row);
    }
    if (strays > 0) {
        table.doubts.push_back(
            fmt::format("Ambiguous or unknown letters ({}) are read as gaps, at {}.", strange,
                        counted(strays, "place")));
    }
    return table;
}

}  // namespace tempera
