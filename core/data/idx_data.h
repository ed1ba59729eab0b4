#pragma once

#include <filesystem>
#include <stop_token>

#include "data/binarize.h"
#include "data/data_files.h"
#include "data/data_set.h"
#include "formats/arrays/idx.h"
#include "numeric/matrix.h"

namespace tempera {

bool isIdxData(const std::filesystem::path& source);

// Loads an IDX file of images, or a folder of them whose names say which is the training, test and
// validation set. Labels are taken from a file named like its images, with "labels" for "images".
DataSet loadIdxData(const std::filesystem::path& source, Binarize how, std::uint64_t seed,
                    const std::stop_token& stop);

// These items of the "training", "validation" or "test" images, scaled to run from 0 to 1.
Matrix loadIdxGrey(const std::filesystem::path& source, const std::string& role,
                   std::span<const int> items, const std::stop_token& stop);

// As tables, for units that are not binary.
FileParts readIdxParts(const std::filesystem::path& source);
NumberTable readIdxItems(IdxReader& reader, int count);

}  // namespace tempera
