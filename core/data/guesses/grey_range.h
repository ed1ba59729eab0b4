#pragma once

#include <span>

#include "data/binarize.h"
#include "data/data_files.h"

namespace tempera {

extern const ListKey kDataRange;

// The least and the greatest value of each of these columns, over these rows.
std::vector<GreyScale> spansOf(const NumberTable& table, std::span<const int> columns,
                               std::span<const int> rows);

// The one range that serves all columns: data.range, or else a guess from their spans. Throws
// InputError if they are too unlike for that.
// None if no one range serves, and the units need not be binary.
std::optional<GreyScale> rangeFor(const FilePart& training, std::span<const int> columns,
                                  const std::vector<GreyScale>& spans, bool areImages,
                                  const Settings& settings, FileFindings& found);

}  // namespace tempera
