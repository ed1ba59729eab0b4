#pragma once

#include <filesystem>

#include "formats/arrays/raw_array.h"
#include "formats/chains/chain_set.h"

// Failures are InputErrors that leave naming the file to the caller.
namespace tempera {

// Every numeric data set, named by its path. MATLAB lists the axes of its own in reverse.
std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& path, const std::stop_token& stop,
                                     bool isMatlabs = false);

// The group "posterior" of ArviZ's NetCDF-4 files, which are HDF5, or what emcee's backend keeps.
bool holdsHdf5Chains(const std::filesystem::path& path);
ChainSet readHdf5Chains(const std::filesystem::path& path);

}  // namespace tempera
