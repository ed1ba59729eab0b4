#pragma once

#include "formats/tables/text_cells.h"

// Tells a table's titles and header from its rows, by what their cells hold.
namespace tempera {

using TextCells = std::vector<TextCell>;

bool holdsNumber(const TextCell& cell);
bool holdsWord(const TextCell& cell);
bool holdsTruthLetter(const TextCell& cell);
bool holdsOtherWord(const TextCell& cell);

// Without the empty cells at the end.
std::size_t filledWidth(const TextCells& cells);

// It starts with two letters, as no damaged number does.
bool isProse(std::string_view line);

bool isHeaderOver(const TextCells& first, const TextCells& second);

// A title with separators in it. One as wide as the header could be a header above a row of units.
bool isSplitTitleOver(const TextCells& title, const TextCells& header, const TextCells& row);

}  // namespace tempera
