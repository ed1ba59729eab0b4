#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// One line of a text table, and one cell of it.
namespace tempera {

struct TextCell {
    std::string_view text;  // Without the quotes and blanks around it.
    bool quoted = false;
};

// A `separator` of ' ' stands for any run of blanks. None counts in quotes or in a name's brackets.
// A # after a blank ends the line.
void splitCells(std::string_view line, char separator, std::vector<TextCell>& cells);

// A # starts a comment, unless it starts a spreadsheet's error value, such as #DIV/0!.
bool startsComment(std::string_view text);

// Takes a decimal point or comma, and the usual spellings of NaN, NA, infinity, true and false.
std::optional<double> numberIn(std::string_view text);
bool isWholeNumber(std::string_view text);
// As 1,234 and $5,198.42 may.
bool groupsThousands(std::string_view text);

// For y or n, "ny"; for t or f, "ft": off and on, in the cell's own case. Otherwise nothing. One
// such cell may as well be a name or a class, so only its column can tell.
std::string_view truthLettersOf(std::string_view text);

// How a column that has this word, such as "Yes", spells 0 and 1.
using TruthWords = std::array<std::string, 2>;
std::optional<TruthWords> truthWordsOf(std::string_view text);

// Quoted where it must be, and never to be taken by a spreadsheet for a formula.
std::string asCsvCell(std::string_view text);

std::string_view withoutBlanks(std::string_view text);

}  // namespace tempera
