#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tempera {

inline constexpr std::int64_t kMostChainNumbers = 100'000'000;
inline constexpr std::int64_t kMostChainsInFile = 10'000;

struct ChainVariable {
    std::string name;
    std::vector<std::vector<double>> chains;  // They may differ in length.
};

struct ChainSet {
    std::vector<ChainVariable> variables;  // At least one; all have the same chains.
    std::vector<std::string> notes;        // What was left out or assumed, a sentence each.
    std::vector<std::string> warnings;     // Why the files may not mean what was read.
    std::int64_t divergences = 0;          // Transitions that the sampler marked as divergent.
};

// What the user says of the files, in place of a guess.
struct ChainOptions {
    // auto, none, or the name or number of a column; of an array, the number of an axis.
    std::string chainColumn = "auto";
    // Draws to leave out at the start of each chain; below 1, a share of them.
    double warmUp = 0;
};

// How messages name the option above, for the command line and the window at once.
inline constexpr const char* kChainColumnOption = "--chain-column (chains.chain_column)";

}  // namespace tempera
