#include "formats/chains/chain_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include <fmt/ranges.h>
#include "formats/chains/stan_header.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr std::int64_t kMostNumbers = 100'000'000;
constexpr std::int64_t kMostChainsInTable = 10'000;

constexpr std::string_view kDivergent = "divergent__";

struct ColumnRoles {
    std::optional<std::size_t> chain;
    std::optional<std::size_t> draw;
    std::vector<std::size_t> variables;
    std::vector<std::string> leftOut;
};

// The draws of one chain, as the rows bring them.
struct TableChain {
    std::vector<std::vector<double>> variables;
    std::vector<double> drawNumbers;
    std::int64_t firstLineOutOfOrder = 0;
};

// ".chain", "Chain ID" and "chain__" become "chain", "chainid" and "chain".
bool isCalled(std::string_view name, std::initializer_list<std::string_view> bareNames) {
    std::string bare = inLowerCase(name);
    std::erase_if(bare, [](char c) { return c == '.' || c == '_' || c == ' ' || c == ':'; });
    return std::ranges::find(bareNames, bare) != bareNames.end();
}

std::string columnName(const TextTable& table, std::size_t column) {
    const bool named = !table.names().empty() && !table.names()[column].empty();
    return named ? table.names()[column] : fmt::format("V{}", column + 1);
}

ColumnRoles rolesOfColumns(const TextTable& table) {
    const bool fromStan = std::ranges::count(table.names(), "lp__") > 0;
    ColumnRoles roles;
    for (std::size_t column = 0; column < table.width(); ++column) {
        const std::string name = columnName(table, column);
        if (column == 0 && table.hasRowNames()) {
            roles.leftOut.emplace_back("the row names");
        } else if (!roles.chain && isCalled(name, {"chain", "chainid", "chainno", "chainnumber"})) {
            roles.chain = column;
        } else if (isCalled(name, {"draw", "iteration", "iter"})) {
            if (!roles.draw) roles.draw = column;
        } else if (isCalled(name, {"unnamed0"}) || (column == 0 && name == "index") ||
                   (fromStan && name.ends_with("__") && name != "lp__" && name != kDivergent)) {
            roles.leftOut.push_back(name);
        } else {
            roles.variables.push_back(column);
        }
    }
    return roles;
}

void addRow(TextTable& table, const ColumnRoles& roles, TableChain& chain) {
    chain.variables.resize(roles.variables.size());
    for (std::size_t i = 0; i < roles.variables.size(); ++i) {
        chain.variables[i].push_back(table.number(roles.variables[i]));
    }
    if (!roles.draw) return;
    const double draw = table.number(*roles.draw);
    if (!std::isfinite(draw)) table.refuseCell(*roles.draw, "does not number the draw; fill it in");
    if (chain.firstLineOutOfOrder == 0 && !chain.drawNumbers.empty() &&
        draw <= chain.drawNumbers.back()) {
        chain.firstLineOutOfOrder = table.line();
    }
    chain.drawNumbers.push_back(draw);
}

// In the order in which they first appear.
std::vector<TableChain> chainsInRows(TextTable& table, const ColumnRoles& roles,
                                     DrawBudget& budget) {
    std::vector<TableChain> chains;
    std::map<std::string, std::size_t, std::less<>> chainOfLabel;
    do {
        budget.spend(roles.variables.size(), table);
        const std::string_view label = roles.chain ? table.text(*roles.chain) : "only";
        auto known = chainOfLabel.find(label);
        if (known == chainOfLabel.end()) {
            if (label.empty()) table.refuseCell(*roles.chain, "names no chain; fill it in");
            if (std::ssize(chains) == kMostChainsInTable) {
                table.refuseCell(
                    *roles.chain,
                    fmt::format("is past the limit of {}; if the column is a variable, "
                                "rename it",
                                counted(kMostChainsInTable, "chain")));
            }
            known = chainOfLabel.emplace(label, chains.size()).first;
            chains.emplace_back();
        }
        addRow(table, roles, chains[known->second]);
    } while (table.next());
    return chains;
}

void sortByDrawNumber(TableChain& chain, const TextTable& table) {
    std::vector<std::size_t> order(chain.drawNumbers.size());
    std::iota(order.begin(), order.end(), 0);
    const auto numberOf = [&](std::size_t row) { return chain.drawNumbers[row]; };
    std::ranges::sort(order, {}, numberOf);
    if (const auto twice = std::ranges::adjacent_find(order, {}, numberOf); twice != order.end()) {
        refuse(
            "{}, line {}: the draw numbers stop rising, and {} occurs twice in one chain; tell "
            "the chains apart in a column called \"chain\", with one row for each draw",
            asText(table.path()), chain.firstLineOutOfOrder, numberOf(*twice));
    }
    for (std::vector<double>& draws : chain.variables) {
        const std::vector<double> unsorted = draws;
        std::ranges::transform(order, draws.begin(),
                               [&](std::size_t row) { return unsorted[row]; });
    }
}

// With no header, a first column that rises by equal whole steps is the draw's number.
bool onlyCountsRows(const std::vector<double>& column) {
    if (column.size() < 5) return false;
    const double step = column[1] - column[0];
    const auto breaksStep = [&](double before, double after) { return after - before != step; };
    return step >= 1 && step == std::floor(step) &&
           std::ranges::adjacent_find(column, breaksStep) == column.end();
}

void dropWarmUp(ChainSet& set, const StanHeader& header, const TextTable& table) {
    const std::string file = asText(table.path());
    if (!table.endsInLineBreak() && header.fromStan) {
        table.refuseRow(
            "the file is cut off within this row; delete it, or let the sampler finish");
    }
    for (ChainVariable& variable : set.variables) {
        for (std::vector<double>& chain : variable.chains) {
            if (header.warmUpRows >= std::ssize(chain)) {
                table.refuseRow(fmt::format("the file ends within its {}; let the sampler finish",
                                            counted(header.warmUpRows, "warm-up draw")));
            }
            chain.erase(chain.begin(), chain.begin() + header.warmUpRows);
        }
    }
    if (header.warmUpRows > 0) {
        set.notes.push_back(fmt::format("Left out the saved warm-up: {} a chain.",
                                        counted(header.warmUpRows, "draw")));
    }
    const std::int64_t kept = std::ssize(set.variables[0].chains[0]);
    if (kept < header.drawRows) {
        set.notes.push_back(fmt::format("{} has only {} of the {} that its header promises.", file,
                                        withCommas(kept), counted(header.drawRows, "draw")));
    }
}

}  // namespace

void DrawBudget::spend(std::size_t numbers, const TextTable& at) {
    spent_ += static_cast<std::int64_t>(numbers);
    if (spent_ <= kMostNumbers) return;
    at.refuseRow(
        fmt::format("the chains hold more than {}, the limit; thin them, or keep fewer "
                    "variables",
                    counted(kMostNumbers, "number")));
}

ChainSet readChainTable(TextTable& table, DrawBudget& budget) {
    const std::string file = asText(table.path());
    const StanHeader stan = within(file, [&] { return stanHeaderIn(table.preamble()); });
    const ColumnRoles roles = rolesOfColumns(table);
    if (roles.variables.empty()) {
        refuse("{} has no variables, only columns that number the rows; add the draws", file);
    }
    ChainSet set;
    std::set<std::string> seen;
    for (const std::size_t column : roles.variables) {
        const std::string& name = set.variables.emplace_back(columnName(table, column)).name;
        if (!seen.insert(name).second) {
            refuse("{}: its header has two columns called \"{}\"; rename one", file, name);
        }
    }
    for (TableChain& chain : chainsInRows(table, roles, budget)) {
        if (chain.firstLineOutOfOrder != 0) {
            sortByDrawNumber(chain, table);
            set.notes.push_back(fmt::format("Sorted the rows by {}.", table.names()[*roles.draw]));
        }
        for (std::size_t i = 0; i < set.variables.size(); ++i) {
            set.variables[i].chains.push_back(std::move(chain.variables[i]));
        }
    }
    if (!roles.leftOut.empty()) {
        set.notes.push_back(fmt::format("Left out {}.", fmt::join(roles.leftOut, ", ")));
    }
    if (table.names().empty()) {
        set.notes.emplace_back("There is no header, so the columns are called V1, V2 and so on.");
        if (set.variables.size() > 1 && onlyCountsRows(set.variables[0].chains[0])) {
            set.variables.erase(set.variables.begin());
            set.notes.emplace_back("Left out V1, which only counts the rows.");
        }
    }
    dropWarmUp(set, stan, table);
    // It is read as a variable, so that its warm-up goes too.
    const auto divergent = std::ranges::find(set.variables, kDivergent, &ChainVariable::name);
    if (divergent != set.variables.end() && set.variables.size() > 1) {
        for (const auto& chain : divergent->chains)
            set.divergences += std::ranges::count(chain, 1.0);
        set.variables.erase(divergent);
    }
    return set;
}

bool startsAsChainTable(const TextTable& table) {
    bool anyNumber = false;
    for (const std::size_t column : rolesOfColumns(table).variables) {
        if (table.text(column).empty()) continue;
        if (!numberIn(table.text(column))) return false;
        anyNumber = true;
    }
    return anyNumber;
}

bool namesChainsOrDraws(const TextTable& table) {
    const ColumnRoles roles = rolesOfColumns(table);
    return roles.chain || roles.draw || std::ranges::count(table.names(), "lp__") > 0;
}

}  // namespace tempera
