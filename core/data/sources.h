#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "data/data_set.h"
#include "numeric/matrix.h"
#include "settings/schema.h"

namespace tempera {

// The keys under [data].
std::vector<Setting> dataSettings();

bool isGenerated(const Settings& settings);
bool isBarsAndStripes(const Settings& settings);
bool isDrawn(const Settings& settings);
bool isOwnFile(const Settings& settings);

// The data that these settings describe. Whoever asks for data that is still in use shares it.
std::shared_ptr<const DataSet> loadData(const Settings& settings, const std::stop_token& stop = {});
std::shared_ptr<const DataSet> loadData(const Settings& settings, FileFindings& found,
                                        const std::stop_token& stop = {});

// The first images of a part of that data, as they were before binarising: from 0 to 1.
Matrix greyImages(const Settings& settings, const DataSet& data, const std::string& part, int most,
                  const std::stop_token& stop = {});

}  // namespace tempera
