#pragma once

#include <filesystem>

#include "formats/arrays/array.h"
#include "formats/chains/chain_set.h"

// Chains in arrays. Failures are InputErrors that leave naming the file to the caller.
namespace tempera {

struct DrawArray {
    std::string name;
    Array::Shape shape;
    std::vector<double> values;
    std::size_t drawAxis = 0;
    std::size_t chainAxis = 0;                     // Past the last, if there is one chain.
    std::vector<std::vector<std::string>> labels;  // For each axis. Without any, it counts from 0.
};

// Adds a variable for each place along the other axes.
void addVariablesOf(const DrawArray& array, ChainSet& set);

// An .npy, or the arrays of an .npz.
ChainSet readNumpyChains(const std::filesystem::path& path, const ChainOptions& options);

}  // namespace tempera
