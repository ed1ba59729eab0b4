#pragma once

#include <filesystem>
#include <vector>

#include "formats/chains/chain_set.h"

namespace tempera {

// Other programs' MCMC output, told by content: tables, CODA, ArviZ, emcee or NumPy arrays. A
// folder stands for the files of chains in it. Throws InputError.
ChainSet readChains(const std::vector<std::filesystem::path>& paths,
                    const ChainOptions& options = {});

// These judge by the start of a file, or by the files of a folder. Any table of numbers could be
// chains, but only some bear the marks of a sampler.
bool looksLikeChains(const std::filesystem::path& path);
bool isMarkedAsChains(const std::filesystem::path& path);

}  // namespace tempera
