#include "formats/tables/text_numbers.h"

#include <array>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

bool isBareBits(const TextTable& table) {
    return table.width() == 1 && table.text(0).size() > 1 &&
           table.text(0).find_first_not_of("01") == std::string_view::npos;
}

void appendBareBits(const TextTable& table, NumberTable& numbers) {
    const std::string_view text = table.text(0);
    if (const auto bad = text.find_first_not_of("01"); bad != std::string_view::npos)
        table.refuseRow(fmt::format("character {} is neither 0 nor 1; correct it", bad + 1));
    if (std::ssize(text) != numbers.columns())
        table.refuseRow(
            fmt::format("it has {} digits where the first line has {}; mend or delete the line",
                        text.size(), numbers.columns()));
    std::vector<std::uint8_t> bits(text.size());
    std::ranges::transform(text, bits.begin(), [](char digit) { return digit - '0'; });
    numbers.append(bits);
}

// A large square, perhaps with a label.
bool isWidthOfImages(std::size_t width) {
    constexpr std::size_t kSmallestSide = 16;
    const auto side = static_cast<std::size_t>(std::sqrt(width));
    return side >= kSmallestSide && width - side * side <= 1;
}

bool isMissing(std::string_view text) {
    return text.empty() || std::isnan(numberIn(text).value_or(0));
}

bool saysYesOrNo(std::string_view text) {
    return isAnyOf(text, {"yes", "no", "true", "false"});
}

// Other answers that are common are meant.
bool areSlips(std::int64_t strays, std::int64_t usual) {
    return strays < 3 || 20 * strays < usual;
}

// A column is of numbers or of words, as its first value is.
class CellReader {
public:
    CellReader(TextTable& table, NumberTable& numbers)
        : table_(&table),
          numbers_(&numbers),
          values_(table.width()),
          begun_(table.width()),
          isYesOrNo_(table.width()) {}

    void appendRow() {
        // Rows that did not come through here were numbers throughout.
        if (numbers_->rows() > rowsSeen_) {
            begun_.assign(begun_.size(), true);
            isYesOrNo_.assign(begun_.size(), false);
        }
        for (int column = 0; column < numbers_->columns(); ++column) {
            if (!begun_[column]) begin(column);
            if (isYesOrNo_[column]) watchForOtherAnswers(column);
            values_[column] = numbers_->words.contains(column) ? wordAt(column) : numberAt(column);
        }
        numbers_->append(values_);
        rowsSeen_ = numbers_->rows();
    }

    void finish() {
        for (const auto& [column, seen] : wordColumns_) {
            // A few amounts that come again and again are answers to choose from.
            const bool areAmounts = 2 * seen.amounts > std::ssize(seen.indices) &&
                                    2 * std::ssize(seen.indices) > numbers_->rows();
            const bool areAnswers = seen.yesOrNo == seen.numbers &&
                                    !areSlips(numbers_->rows() - seen.numbers, seen.numbers);
            if ((2 * seen.numbers <= numbers_->rows() && !areAmounts) ||
                (areAnswers && seen.yesOrNo > 0))
                numbers_->faults.erase(column);
            if (!seen.lettered) continue;
            const auto [offs, ons] = seen.letters;
            if (!seen.firstStray.empty()) {
                if (offs == 0 || ons == 0 || 2 * (offs + ons) <= numbers_->rows() ||
                    !areSlips(seen.strays, offs + ons))
                    continue;
                numbers_->faults[column] = seen.firstStray;
            }
            numbers_->words.erase(column);
        }
    }

private:
    struct WordColumn {
        std::unordered_map<std::string, std::size_t> indices;
        std::int64_t numbers = 0;
        std::int64_t yesOrNo = 0;  // Of those numbers.
        std::int64_t amounts = 0;  // Different words such as 5,198.42.
        // If it begins with y, n, t or f, that pair are words 0 and 1, and may be all there is.
        bool lettered = false;
        std::array<std::int64_t, 2> letters{};
        std::int64_t strays = 0;
        std::string firstStray;
    };

    void begin(int column) {
        const std::string_view text = table_->text(column);
        if (isMissing(text)) return;
        begun_[column] = true;
        isYesOrNo_[column] = saysYesOrNo(text);
        if (const auto pair = truthWordsOf(text)) numbers_->ones[column] = (*pair)[1];
        if (numberIn(text)) return;
        // It is a fault unless most of the column turns out to be words too.
        numberAt(column);
        WordColumn& seen = wordColumns_[column];
        std::vector<std::string>& words = numbers_->words[column];
        for (const char letter : truthLettersOf(text)) {
            seen.lettered = true;
            seen.indices[std::string(1, letter)] = words.size();
            words.emplace_back(1, letter);
        }
    }

    // The 0s and 1s so far become the first two words.
    void watchForOtherAnswers(int column) {
        const std::string_view text = table_->text(column);
        if (isMissing(text) || saysYesOrNo(text)) return;
        isYesOrNo_[column] = false;
        if (numberIn(text)) return;
        numberAt(column);
        numbers_->words[column] = {"no", "yes"};
        wordColumns_[column] = {.indices = {{"no", 0}, {"yes", 1}},
                                .numbers = numbers_->rows(),
                                .yesOrNo = numbers_->rows()};
    }

    float numberAt(int column) {
        if (numbers_->faults.contains(column)) return NAN;
        try {
            return static_cast<float>(table_->number(column));
        } catch (const InputError& error) {
            numbers_->faults[column] = error.what();
            return NAN;
        }
    }

    float wordAt(int column) {
        constexpr std::size_t kMostWords = 100'000;
        std::string word = table_->word(column);
        if (isMissing(word)) return NAN;
        WordColumn& seen = wordColumns_[column];
        if (numberIn(word)) ++seen.numbers;
        seen.yesOrNo += saysYesOrNo(word) ? 1 : 0;
        if (saysYesOrNo(word) && seen.indices.contains("no") && seen.indices.contains("yes"))
            word = numberIn(word) == 1 ? "yes" : "no";
        std::vector<std::string>& words = numbers_->words[column];
        if (seen.indices.size() > kMostWords) return 0;
        const auto [entry, isNew] = seen.indices.try_emplace(word, seen.indices.size());
        if (isNew) words.push_back(word);
        if (isNew && groupsThousands(word)) ++seen.amounts;
        if (seen.lettered && entry->second < 2) {
            ++seen.letters[entry->second];
        } else if (seen.lettered && seen.strays++ == 0) {
            seen.firstStray = table_->aboutCell(
                column, fmt::format("is neither {} nor {}; correct it", words[1], words[0]));
        }
        if (seen.indices.size() > kMostWords) words.clear();
        return static_cast<float>(entry->second);
    }

    TextTable* table_;
    NumberTable* numbers_;
    std::vector<float> values_;
    std::vector<bool> begun_;
    std::vector<bool> isYesOrNo_;  // So far, and read as numbers.
    int rowsSeen_ = 0;
    std::map<int, WordColumn> wordColumns_;
};

}  // namespace

NumberTable readTextNumbers(const std::filesystem::path& path, const std::stop_token& stop,
                            Header header, int mostRows) {
    TextTable table(path, header);
    const bool bare = isBareBits(table);
    NumberTable numbers = within(asText(path), [&] {
        return NumberTable(static_cast<std::int64_t>(bare ? table.text(0).size() : table.width()));
    });
    if (!bare) numbers.names = table.names();
    CellReader cells(table, numbers);
    std::vector<std::uint8_t> bytes(table.width());
    std::vector<float> floats(table.width());
    do {
        if (stop.stop_requested()) throw Cancelled();
        numbers.lines.push_back(static_cast<int>(table.line()));
        const bool isPlain = !bare && numbers.words.empty();
        if (isPlain && table.readWholeNumbers(bytes)) {
            numbers.append(bytes);
        } else if (isPlain && table.readWholeNumbers(floats)) {
            numbers.append(floats);
        } else {
            table.splitRow();
            bare ? appendBareBits(table, numbers) : cells.appendRow();
        }
    } while (numbers.rows() < mostRows && table.nextLine());
    cells.finish();
    numbers.doubts = table.doubts();
    for (const TextTable::Remark& remark : table.remarks()) {
        if (!remark.text.starts_with("name: ")) continue;
        refuse(
            "{} is Octave's text format, with another matrix from line {}; use save -v7, or save "
            "one "
            "matrix to a file",
            asText(path), remark.line);
    }
    return numbers;
}

bool startsLikeExamples(const std::filesystem::path& path) try {
    constexpr int kRowsSeen = 20;
    constexpr std::size_t kFewestColumns = 4;
    constexpr std::size_t kFewestGreyColumns = 16;
    TextTable table(path);
    if (isBareBits(table)) return true;
    if (table.width() < kFewestColumns) return false;
    if (table.names().empty() && isWidthOfImages(table.width())) return true;
    bool whole = true;
    std::size_t outsideUnit = 0;
    int rows = 0;
    // A ragged row is for the right reader to refuse, and the rows above it say which that is.
    const auto hasNextRow = [&] {
        try {
            return table.next();
        } catch (const InputError&) {
            return false;
        }
    };
    do {
        for (std::size_t column = 0; column < table.width(); ++column) {
            const double value = numberIn(table.text(column)).value_or(NAN);
            whole = whole && (std::isnan(value) || value == std::floor(value));
            if (value < 0 || value > 1) ++outsideUnit;
        }
    } while (++rows < kRowsSeen && hasNextRow());
    // Grey levels may have an index and a label beside them.
    return whole ||
           (table.width() >= kFewestGreyColumns && std::cmp_less_equal(outsideUnit, 2 * rows));
} catch (const InputError&) {
    return false;
}

}  // namespace tempera
