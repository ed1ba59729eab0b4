#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "data/data_set.h"
#include "settings/schema.h"

namespace tempera {

// The keys under [data].
std::vector<Setting> dataSettings();

// The data that these settings describe. Whoever asks for data that is still in use shares it.
std::shared_ptr<const DataSet> loadData(const Settings& settings, const std::stop_token& stop = {});

}  // namespace tempera
