#pragma once

#include <filesystem>
#include <limits>
#include <stop_token>

#include "formats/tables/number_table.h"
#include "formats/tables/text_table.h"

namespace tempera {

// A text table, or lines of bare 0s and 1s. A ragged row is refused; a bad cell is left in the
// table's faults, as its column may not be wanted.
NumberTable readTextNumbers(const std::filesystem::path& path, const std::stop_token& stop,
                            Header header = Header::Auto,
                            int mostRows = std::numeric_limits<int>::max());

// Whether a table's first rows look like examples to learn, and not like the draws of chains.
bool startsLikeExamples(const std::filesystem::path& path);

}  // namespace tempera
