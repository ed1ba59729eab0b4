#pragma once

#include <span>

#include "formats/chains/chain_set.h"
#include "formats/chains/column_names.h"
#include "formats/tables/text_table.h"

// The columns of a table of chains, each with what it is for.
namespace tempera {

// Counts the numbers kept from all the files of one set of chains, and refuses too many.
class DrawBudget {
public:
    void spend(double numbers, const TextTable& at);

private:
    double spent_ = 0;
};

struct ChainColumn : NamedRole {
    std::string name;
    std::vector<double> values;      // None, if the name was enough to leave it out.
    std::vector<std::string> words;  // If there are any, the values are indices into them.
};

struct ChainColumns {
    std::vector<ChainColumn> all;
    std::vector<std::int64_t> lines;             // Of each row.
    std::vector<std::vector<int>> rowsOfChains;  // In the order in which the chains first appear.

    std::vector<const ChainColumn*> with(ColumnRole role) const;
};

// Reads the rest of the table, and settles by their values the roles that the names leave open.
// What it assumes or doubts goes into `told`.
ChainColumns readChainColumns(TextTable& table, bool fromStan, const ChainOptions& options,
                              DrawBudget& budget, ChainSet& told);

}  // namespace tempera
