#pragma once

#include <optional>

#include "data/encoding.h"
#include "data/reading_checks.h"

// The two ways to turn a table's features into units. Both throw InputError.
namespace tempera {

// Binary units that share one range. There are none if others are asked for, or if no range serves.
std::optional<Encoding> encodingOfOneRange(const FilePart& part, const TableInUse& training,
                                           const Settings& settings, FileFindings& found);

// Cuts, or a type, for each column. The first set is the training set.
Encoding encodingByColumn(std::span<const TableInUse> sets, const Settings& settings,
                          FileFindings& found);

}  // namespace tempera
