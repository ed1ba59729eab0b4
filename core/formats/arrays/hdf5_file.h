#pragma once

#include <filesystem>

#include "formats/arrays/raw_array.h"
#include "formats/chains/chain_files.h"

// Failures are InputErrors that leave naming the file to the caller.
namespace tempera {

// Every numeric data set, named by its path.
std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& path,
                                     const std::stop_token& stop);

// ArviZ's NetCDF-4 files, which are HDF5: the group "posterior".
bool holdsPosterior(const std::filesystem::path& path);
ChainSet readPosterior(const std::filesystem::path& path);

}  // namespace tempera
