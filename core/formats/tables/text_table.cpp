#include "formats/tables/text_table.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "formats/tables/header_guess.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr std::size_t kLinesToJudgeBy = 12;

std::string wordIn(const TextCell& cell) {
    std::string word = composed(cell.text);
    for (auto at = word.find("\"\""); at != std::string::npos; at = word.find("\"\"", at + 1))
        word.erase(at, 1);
    return word;
}

std::vector<std::string> namesIn(const TextCells& cells) {
    std::vector<std::string> names(filledWidth(cells));
    std::ranges::transform(std::span(cells).first(names.size()), names.begin(), wordIn);
    return names;
}

// The quote that opens a cell is not closed. One within a cell, as in 12", opens nothing.
bool endsWithinQuotes(std::string_view line) {
    bool isOpen = false;
    for (auto at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
        if (isOpen || at == 0 ||
            std::string_view(",;\t|\"").find(line[at - 1]) != std::string_view::npos)
            isOpen = !isOpen;
    }
    return isOpen;
}

template <unsigned kLargest, class Number>
bool wholeNumbersIn(const char* next, char separator, std::span<Number> values) {
    const auto digit = [&] { return static_cast<unsigned>(*next - '0'); };
    for (Number& value : values) {
        if (digit() > 9) return false;
        unsigned number = 0;
        for (; digit() <= 9 && number <= kLargest; ++next) number = 10 * number + digit();
        const bool isLast = &value == &values.back();
        if (number > kLargest || (*next != separator && !isLast)) return false;
        value = static_cast<Number>(number);
        if (*next == separator) ++next;
    }
    return *next == '\0';
}

// Short, and with nothing that would upset a terminal.
std::string excerptOf(std::string_view text) {
    constexpr std::size_t kLongest = 40;
    std::string excerpt(text.substr(0, kLongest));
    std::ranges::replace_if(excerpt, [](unsigned char byte) { return byte < ' '; }, '?');
    return text.size() > kLongest ? excerpt + "..." : excerpt;
}

}  // namespace

TextTable::TextTable(std::filesystem::path path, Header header)
    : path_(std::move(path)), lines_(path_, kMostTableBytes) {
    for (Line line; ahead_.size() < kLinesToJudgeBy && readLine(line);) ahead_.push_back(line);
    if (ahead_.empty()) {
        refuse("{} is empty{}; check that the program that wrote it finished", asText(path_),
               preamble_.empty() ? "" : " but for comments");
    }
    chooseSeparator();
    skipTitles();
    readHeader(header);
    if (!next()) {
        refuse("{} has no rows of numbers under its first line; {}", asText(path_),
               hashedLines_.empty()
                   ? "check that the program that wrote it finished"
                   : "a row that starts with # is a comment, unless that cell is in quotes");
    }
}

bool TextTable::next() {
    if (!nextLine()) return false;
    splitRow();
    return true;
}

bool TextTable::nextLine() {
    if (!ahead_.empty()) {
        row_ = std::move(ahead_.front());
        ahead_.pop_front();
    } else if (!readLine(row_)) {
        return false;
    }
    return true;
}

bool TextTable::readWholeNumbers(std::span<std::uint8_t> values) const {
    return wholeNumbersIn<255>(row_.text.c_str(), separator_, values);
}

bool TextTable::readWholeNumbers(std::span<float> values) const {
    return wholeNumbersIn<100'000'000>(row_.text.c_str(), separator_, values);
}

void TextTable::splitRow() {
    splitCells(row_.text, separator_, cells_);
    const std::size_t filled = filledWidth(cells_);
    if (filled < width_ && !row_.complete) {
        refuseRow(
            fmt::format("the file is cut off after {} of this row's {} values; delete the "
                        "line, or copy the file again",
                        filled, width_));
    }
    if (cells_.size() < width_ || filled > width_) {
        refuseRow(fmt::format("it has {} where the table has {}; mend or delete the line",
                              counted(static_cast<std::int64_t>(filled), "value"),
                              counted(static_cast<std::int64_t>(width_), "column")));
    }
}

double TextTable::number(std::size_t column) {
    const std::string_view cell = text(column);
    if (cell.empty()) return NAN;
    const std::optional<double> value = numberIn(cell);
    if (!value) refuseCell(column, "is not a number; correct it, or delete the row or column");
    // Where both marks occur, one of them may group thousands.
    const auto* mark = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
    if (mark != cell.end() && *mark != decimalMark_) {
        if (decimalMark_ != 0) {
            refuseCell(column, fmt::format("has \"{}\" where earlier numbers have \"{}\"; use one "
                                           "decimal mark, and none for thousands",
                                           *mark, decimalMark_));
        }
        decimalMark_ = *mark;
    }
    if (mark != cell.end() && *mark == ',' && thousands_) {
        if (!groupsThousands(cell)) thousands_.reset();
        if (thousands_ && thousands_->empty()) thousands_ = cell;
    }
    return *value;
}

std::string TextTable::word(std::size_t column) const {
    return wordIn(cells_[column]);
}

std::vector<std::string> TextTable::doubts() const {
    std::vector<std::string> doubts;
    if (thousands_ && !thousands_->empty()) {
        doubts.push_back(
            fmt::format("The comma in {} is read as a decimal mark. If it groups thousands, save "
                        "the numbers without it.",
                        *thousands_));
    }
    const auto likeRow = std::ranges::find_if(hashedLines_, [&](const Remark& remark) {
        TextCells cells;
        splitCells(remark.text, separator_, cells);
        return width_ > 1 && cells.size() == width_ && std::ranges::any_of(cells, holdsNumber);
    });
    if (likeRow != hashedLines_.end()) {
        doubts.push_back(
            fmt::format("Rows that start with #, as on line {}, are left out as comments. To keep "
                        "them, put their first cell in quotes.",
                        likeRow->line));
    }
    return doubts;
}

void TextTable::refuseRow(std::string_view causeAndRemedy) const {
    refuse("{}, line {}: {}", asText(path_), line(), causeAndRemedy);
}

void TextTable::refuseCell(std::size_t column, std::string_view causeAndRemedy) const {
    throw InputError(aboutCell(column, causeAndRemedy));
}

std::string TextTable::aboutCell(std::size_t column, std::string_view causeAndRemedy) const {
    const bool named = !names_.empty() && !names_[column].empty();
    return fmt::format(
        "{}, line {}: \"{}\" in column {}{} {}", asText(path_), line(), excerptOf(text(column)),
        column + 1, named ? fmt::format(" ({})", excerptOf(names_[column])) : "", causeAndRemedy);
}

bool TextTable::readLine(Line& line) {
    while (const auto text = lines_.next()) {
        const std::string_view bare = withoutBlanks(*text);
        if (startsComment(bare)) {
            constexpr std::size_t kMostRemarks = 100;
            const std::string remark(withoutBlanks(bare.substr(1)));
            if (remark.size() + 1 == bare.size() && hashedLines_.size() < kMostRemarks)
                hashedLines_.push_back({lines_.number(), remark});
            if (ahead_.empty() && width_ == 0) {
                preamble_.push_back(remark);
            } else if (remarks_.size() < kMostRemarks) {
                remarks_.push_back({lines_.number(), remark});
            }
        } else if (bare.find_first_not_of(",; \t\x1A") != std::string_view::npos) {
            line.text = *text;
            line.number = lines_.number();
            if (endsWithinQuotes(line.text)) readRestOfQuote(line);
            line.complete = lines_.complete();
            return true;
        }
    }
    return false;
}

// A line break within quotes is part of its cell, as a blank.
void TextTable::readRestOfQuote(Line& line) {
    constexpr int kMostLines = 100;
    for (int taken = 0; taken < kMostLines; ++taken) {
        const auto more = lines_.next();
        if (!more) break;
        (line.text += ' ') += *more;
        if (std::ranges::count(*more, '"') > 0 && !endsWithinQuotes(line.text)) return;
    }
    refuse("{}, line {}: a quote opens there, and is not closed; close it, or delete it",
           asText(path_), line.number);
}

TextCells TextTable::cellsAhead(std::size_t index) const {
    TextCells cells;
    if (index < ahead_.size()) splitCells(ahead_[index].text, separator_, cells);
    return cells;
}

// The one that yields the most numbers and the fewest words. The first line may hold anything.
void TextTable::chooseSeparator() {
    char best = ',';
    std::int64_t bestScore = INT64_MIN;
    for (const char candidate : {'\t', ';', ',', '|', ' '}) {
        separator_ = candidate;
        std::int64_t score = 0;
        bool splits = false;
        bool isEven = candidate != ' ';
        for (std::size_t i = ahead_.size() > 1 ? 1 : 0; i < ahead_.size(); ++i) {
            const TextCells cells = cellsAhead(i);
            const auto numbers = std::ranges::count_if(cells, holdsNumber) +
                                 std::ranges::count_if(cells, holdsTruthLetter);
            isEven = isEven && cells.size() > 1 && cells.size() == cellsAhead(0).size();
            if (numbers == 0) continue;
            splits = splits || cells.size() > 1;
            score += 2 * numbers - std::ranges::count_if(cells, holdsOtherWord);
        }
        if (splits && score > bestScore) {
            best = candidate;
            bestScore = score;
        }
        // A table of words alone has only its even rows to go by.
        if (isEven && bestScore == INT64_MIN) best = candidate;
    }
    separator_ = best;
}

// Lines of one cell count as titles only above a header, or if they are prose above a wider table,
// so that no row of numbers is lost.
void TextTable::skipTitles() {
    std::size_t titles = 0;
    const auto isTitle = [&](std::size_t index) {
        const TextCells cells = cellsAhead(index);
        return (filledWidth(cells) == 1 && holdsWord(cells[0])) ||
               (!cells.empty() && cells[0].text == "sep=") ||
               isSplitTitleOver(cells, cellsAhead(index + 1), cellsAhead(index + 2));
    };
    while (isTitle(titles)) ++titles;
    const bool areProse = filledWidth(cellsAhead(titles)) > 1 &&
                          std::all_of(ahead_.begin(), ahead_.begin() + titles,
                                      [](const Line& line) { return isProse(line.text); });
    if (!areProse && !isHeaderOver(cellsAhead(titles), cellsAhead(titles + 1))) {
        titles = ahead_.front().text.starts_with("sep=") && ahead_.size() > 1 ? 1 : 0;
    }
    for (; titles > 0; --titles) {
        preamble_.push_back(ahead_.front().text);
        ahead_.pop_front();
    }
}

// Names do not come again in their own columns, as the answers to a survey do.
bool TextTable::firstRowRecurs() const {
    const TextCells first = cellsAhead(0);
    std::set<std::size_t> recurring;
    for (std::size_t index = 1; index < ahead_.size(); ++index) {
        const TextCells row = cellsAhead(index);
        if (std::ranges::equal(first, row, {}, &TextCell::text, &TextCell::text)) continue;
        for (std::size_t column = 0; column < std::min(first.size(), row.size()); ++column) {
            if (holdsWord(first[column]) && first[column].text == row[column].text)
                recurring.insert(column);
        }
    }
    return !recurring.empty() &&
           2 * std::ssize(recurring) > std::ranges::count_if(first, holdsWord);
}

void TextTable::readHeader(Header header) {
    const TextCells first = cellsAhead(0);
    const TextCells second = cellsAhead(1);
    if (header == Header::Auto ? !isHeaderOver(first, second) || firstRowRecurs()
                               : header == Header::No) {
        // An empty last cell is a missing value if the next row fills it.
        const std::size_t filledBelow = std::min(first.size(), filledWidth(second));
        width_ = std::max({std::size_t{1}, filledWidth(first), filledBelow});
        if (header == Header::Auto) takeNamesFromComment();
        return;
    }
    names_ = namesIn(first);
    // R's write.table leaves no gap above the row names.
    if (filledWidth(second) == names_.size() + 1 &&
        (second[0].quoted || holdsWord(second[0]) ||
         (separator_ != ',' && isWholeNumber(second[0].text)))) {
        names_.emplace(names_.begin());
    }
    if (names_.empty()) names_.emplace_back();
    width_ = names_.size();
    ahead_.pop_front();
}

// numpy.savetxt writes the header as a comment.
void TextTable::takeNamesFromComment() {
    if (preamble_.empty()) return;
    TextCells cells;
    splitCells(preamble_.back(), separator_, cells);
    if (cells.size() == width_ && std::ranges::all_of(cells, holdsWord)) names_ = namesIn(cells);
}

}  // namespace tempera
