#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tempera {

struct ChainVariable {
    std::string name;
    std::vector<std::vector<double>> chains;  // They may differ in length.
};

struct ChainSet {
    std::vector<ChainVariable> variables;  // At least one; all have the same chains.
    std::vector<std::string> notes;        // What was left out or assumed, a sentence each.
    std::int64_t divergences = 0;          // Transitions that the sampler marked as divergent.
};

// Other programs' MCMC output, told by content: CmdStan CSV, CODA, ArviZ, or plain tables with or
// without a chain column. A folder stands for the files of chains in it. Throws InputError.
ChainSet readChains(const std::vector<std::filesystem::path>& paths);

// Judges by the start of a file, or by the files of a folder.
bool looksLikeChains(const std::filesystem::path& path);

}  // namespace tempera
