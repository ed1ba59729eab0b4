#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

#include "data/binarize.h"
#include "data/data_set.h"
#include "numeric/matrix.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataSource;
extern const Key<int> kDataPixels;
extern const Key<double> kDataFlip;
extern const Key<Binarize> kDataBinarize;
extern const Key<double> kDataValidation;
inline constexpr double kUsualValidationShare = 0.1;
extern const Key<std::uint64_t> kDataSeed;

// The keys under [data], and model.visible.
Keys dataSettings();

// Whether it is one of those: it has a say in what the examples are.
bool isDataKey(std::string_view key);

std::filesystem::path filesOf(const Settings& settings);
bool isGenerated(const Settings& settings);
bool isBarsAndStripes(const Settings& settings);
bool isDrawn(const Settings& settings);
bool isOwnFile(const Settings& settings);

// Changes when a setting or a file that the data depends on does.
std::string fingerprintOfData(const Settings& settings);

// The data that these settings describe. Whoever asks for data that is still in use shares it.
std::shared_ptr<const DataSet> loadData(const Settings& settings, const std::stop_token& stop = {});
std::shared_ptr<const DataSet> loadData(const Settings& settings, FileFindings& found,
                                        const std::stop_token& stop = {});

// The first images of a part of that data, as they were before binarising: from 0 to 1.
Matrix greyImages(const Settings& settings, const DataSet& data, const std::string& part, int most,
                  const std::stop_token& stop = {});

}  // namespace tempera
