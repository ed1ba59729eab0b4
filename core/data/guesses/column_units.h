#pragma once

#include <span>

#include "data/encoding.h"
#include "formats/tables/number_table.h"

namespace tempera {

extern const Key<bool> kDataPerColumn;

// Binary units for a table whose columns are of different kinds, as a survey's are. A column of
// words gets a unit for each word, or one for two. A column of numbers is on above its median. The
// rows must have no gaps in these columns.
std::vector<Encoding::Unit> unitsByColumn(const NumberTable& training, std::span<const int> columns,
                                          std::span<const int> rows);

}  // namespace tempera
