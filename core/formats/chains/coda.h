#pragma once

#include <filesystem>
#include <vector>

#include "formats/chains/chain_table.h"

// CODA, as JAGS and BUGS write it. Each chain is a file of "iteration value" lines, one variable
// after another, and an index of "name first last" lines says which lines are whose.
namespace tempera {

// These judge the first row.
bool startsAsCodaIndex(const TextTable& table);
bool startsAsCodaChain(const TextTable& table);

// Whether two files are named as one run's: CODAindex.txt and CODAchain2.txt, or a.ind and a1.out.
bool namedAsCodaPair(const std::filesystem::path& index, const std::filesystem::path& chain);

ChainSet readCoda(const std::filesystem::path& index,
                  const std::vector<std::filesystem::path>& chains, DrawBudget& budget);

}  // namespace tempera
