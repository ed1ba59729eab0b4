#pragma once

#include "formats/chains/chain_columns.h"

// Chains in a table: with a column for each variable, with the chains side by side, or with a row
// for each value.
namespace tempera {

ChainSet readChainTable(TextTable& table, const ChainOptions& options, DrawBudget& budget);

// Whether a column has a name that only samplers give.
bool namesChainsOrDraws(const TextTable& table);

// Whether the row at which the table stands has a number for most of its variables.
bool startsAsChainTable(const TextTable& table);

}  // namespace tempera
