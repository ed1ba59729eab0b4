#pragma once

#include <stop_token>

#include "data/data_set.h"
#include "numeric/matrix.h"
#include "settings/schema.h"

// Users' own tables, arrays and images, understood as the keys under [data] say or as they seem.
namespace tempera {

Keys tableKeys();

DataSet loadTableData(const Settings& settings, std::uint64_t seed, FileFindings& found,
                      const std::stop_token& stop);

// These examples of the "training", "validation" or "test" set, scaled to run from 0 to 1.
Matrix loadTableGrey(const Settings& settings, std::uint64_t seed, const std::string& role,
                     std::span<const int> items, const std::stop_token& stop);

}  // namespace tempera
