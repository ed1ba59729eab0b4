#pragma once

#include <cstdint>

#include "formats/chains/chain_files.h"
#include "formats/tables/text_table.h"

// Chains in a table that has a column for each variable: CmdStan's CSV, or a plain one.
namespace tempera {

// Counts the numbers kept from all the files of one set of chains, and refuses too many.
class DrawBudget {
public:
    void spend(std::size_t numbers, const TextTable& at);

private:
    std::int64_t spent_ = 0;
};

ChainSet readChainTable(TextTable& table, DrawBudget& budget);

// Whether it has a column for the chain or the draw, or is from Stan.
bool namesChainsOrDraws(const TextTable& table);

// Whether the row at which the table stands has variables, and a number for each.
bool startsAsChainTable(const TextTable& table);

}  // namespace tempera
