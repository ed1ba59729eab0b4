#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tempera {

// What the comments at the top of a CmdStan or RStan file say of its rows; zero in other files.
struct StanHeader {
    bool fromStan = false;
    std::int64_t warmUpRows = 0;
    std::int64_t drawRows = 0;
};

// Throws InputError for the output of a method that makes no Markov chain.
StanHeader stanHeaderIn(const std::vector<std::string>& comments);

// A diagnostic file repeats a chain, unconstrained, with a momentum and a gradient for each column.
bool namesStanDiagnostics(const std::vector<std::string>& names);

}  // namespace tempera
