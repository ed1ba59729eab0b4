#include "formats/tables/header_guess.h"

#include <algorithm>
#include <span>

#include "system/text.h"

namespace tempera {
namespace {

bool holdsFraction(const TextCell& cell) {
    return holdsNumber(cell) && cell.text.find_first_of(".,") != std::string_view::npos;
}

// 0, 1, 2 and so on: what pandas calls columns that have no names.
bool countsFromZero(const TextCells& cells) {
    for (std::size_t i = 0; i < filledWidth(cells); ++i) {
        if (cells[i].text != std::to_string(i)) return false;
    }
    return filledWidth(cells) > 1;
}

// Names differ, so this is a row with a bad cell in it.
bool repeatsNumbers(const TextCells& cells) {
    std::vector<std::string_view> numbers;
    for (const TextCell& cell : cells) {
        if (holdsNumber(cell)) numbers.push_back(cell.text);
    }
    std::ranges::sort(numbers);
    return 2 * numbers.size() > cells.size() &&
           std::ranges::adjacent_find(numbers) != numbers.end();
}

// Such as (0.5) or 2-, among numbers and with no name beside them.
bool holdsOnlyMisspeltNumbers(const TextCells& cells) {
    const auto isName = [](const TextCell& cell) {
        return holdsWord(cell) &&
               (cell.text.find_first_not_of("0123456789.,+-()% ") != std::string_view::npos ||
                cell.text.find_first_of("0123456789") == std::string_view::npos);
    };
    return std::ranges::any_of(cells, holdsNumber) && std::ranges::any_of(cells, holdsWord) &&
           std::ranges::none_of(cells, isName);
}

// Votes written as y and n, with any words in the same columns as below.
bool areBothLettered(const TextCells& first, const TextCells& second) {
    return std::ranges::any_of(first, holdsTruthLetter) &&
           std::ranges::any_of(second, holdsTruthLetter) &&
           std::ranges::equal(first, second, {}, holdsOtherWord, holdsOtherWord);
}

}  // namespace

bool holdsNumber(const TextCell& cell) {
    return numberIn(cell.text).has_value();
}

bool holdsWord(const TextCell& cell) {
    return !cell.text.empty() && !holdsNumber(cell);
}

bool holdsTruthLetter(const TextCell& cell) {
    return !truthLettersOf(cell.text).empty();
}

bool holdsOtherWord(const TextCell& cell) {
    return holdsWord(cell) && !holdsTruthLetter(cell);
}

std::size_t filledWidth(const TextCells& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].text.empty()) --width;
    return width;
}

bool isProse(std::string_view line) {
    const std::string start = inLowerCase(line.substr(line.starts_with('"') ? 1 : 0, 2));
    return start.size() == 2 &&
           std::ranges::all_of(start, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

bool isHeaderOver(const TextCells& first, const TextCells& second) {
    constexpr std::size_t kLongerThanChance = 8;
    if (repeatsNumbers(first) || holdsOnlyMisspeltNumbers(first) || areBothLettered(first, second))
        return false;
    if (first.empty() || std::ranges::any_of(first, holdsFraction)) return false;
    // Labels in words, in the same columns as below, do not make a header.
    if (2 * std::ranges::count_if(first, holdsNumber) > std::ssize(first) &&
        std::ranges::any_of(first, holdsWord) &&
        std::ranges::equal(first, second, {}, holdsWord, holdsWord))
        return false;
    if (std::ranges::any_of(std::span(first).subspan(1), holdsWord)) return true;
    if (second.empty()) return holdsWord(first[0]) && filledWidth(first) == 1;
    if (first[0].text.empty()) return true;
    if (holdsWord(first[0])) return !holdsWord(second[0]) || filledWidth(first) == 1;
    if (!countsFromZero(first)) return false;
    if (filledWidth(first) >= kLongerThanChance) return !countsFromZero(second);
    return filledWidth(second) == filledWidth(first) &&
           std::ranges::all_of(std::span(second).first(filledWidth(second)), holdsFraction);
}

bool isSplitTitleOver(const TextCells& title, const TextCells& header, const TextCells& row) {
    const std::size_t width = filledWidth(header);
    return !title.empty() && holdsWord(title[0]) && width > 1 && filledWidth(title) != width &&
           filledWidth(row) == width && std::ranges::any_of(row, holdsNumber) &&
           std::ranges::all_of(std::span(header).first(width), holdsOtherWord);
}

}  // namespace tempera
