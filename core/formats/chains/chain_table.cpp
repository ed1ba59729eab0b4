#include "formats/chains/chain_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/chains/stan_header.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

// Turns the columns of a table into chains.
class ChainAssembler {
public:
    ChainAssembler(TextTable& table, const ChainOptions& options, DrawBudget& budget)
        : table_(&table),
          budget_(&budget),
          file_(asText(table.path())),
          stan_(within(file_, [&] { return stanHeaderIn(table.preamble()); })),
          columns_(readChainColumns(table, stan_.fromStan, options, budget, set_)),
          mayGuess_(options.chainColumn == "auto" && !stan_.fromStan) {}

    ChainSet assemble() && {
        if (columns_.with(ColumnRole::Variable).empty())
            refuse("{} has no variables, only columns that describe the rows; add the draws",
                   file_);
        noteWhatIsLeftOut();
        dropWarmUp();
        for (const ChainColumn* flags : columns_.with(ColumnRole::Divergence)) {
            for (const std::vector<int>& rows : columns_.rowsOfChains) {
                set_.divergences +=
                    std::ranges::count_if(rows, [&](int row) { return flags->values[row] > 0; });
            }
        }
        const auto parameters = columns_.with(ColumnRole::Parameter);
        parameters.empty() ? gatherWide() : gatherLong(*parameters.front());
        if (mayGuess_ && columns_.rowsOfChains.size() == 1) joinChainsSideBySide();
        return std::move(set_);
    }

private:
    void noteWhatIsLeftOut() {
        std::vector<std::string> names;
        for (const ChainColumn& column : columns_.all) {
            if (column.role == ColumnRole::RowName || column.role == ColumnRole::Internal)
                names.push_back(column.name);
        }
        if (!names.empty())
            set_.notes.push_back(fmt::format("Left out {}.", fmt::join(names, ", ")));
        if (table_->names().empty())
            set_.notes.emplace_back(
                "There is no header, so the columns are called V1, V2 and so on.");
        for (const ChainColumn& column : columns_.all) {
            const auto note = [&](const char* what) {
                set_.notes.push_back(fmt::format("Left out {}, which {}.", column.name, what));
            };
            if (column.role == ColumnRole::Words) note("holds words");
            if (column.role == ColumnRole::Counter && !column.isSure) note("only counts the rows");
            if (column.role == ColumnRole::Weight) note("says how many times each row counts");
        }
        std::ranges::copy(table_->doubts(), std::back_inserter(set_.warnings));
    }

    // RStan writes the warm-up whatever its header says, so the line that ends it is believed too.
    std::int64_t warmUpRowsOfStan() const {
        if (!stan_.fromStan || stan_.warmUpRows > 0) return stan_.warmUpRows;
        for (const TextTable::Remark& remark : table_->remarks()) {
            if (remark.text.starts_with("Adaptation terminated"))
                return std::ranges::lower_bound(columns_.lines, remark.line) -
                       columns_.lines.begin();
        }
        return 0;
    }

    void dropWarmUp() {
        if (stan_.fromStan && !table_->endsInLineBreak()) {
            table_->refuseRow(
                "the file is cut off within this row; delete it, or let the sampler finish");
        }
        const std::int64_t leading = warmUpRowsOfStan();
        const auto flags = columns_.with(ColumnRole::WarmUp);
        std::size_t dropped = 0;
        for (std::vector<int>& rows : columns_.rowsOfChains) {
            dropped = std::erase_if(rows, [&](int row) {
                return row < leading || (!flags.empty() && flags.front()->values[row] == 1);
            });
            if (!rows.empty()) continue;
            table_->refuseRow(
                fmt::format("the file ends within its {}; let the sampler finish",
                            counted(std::max<std::int64_t>(leading, dropped), "warm-up draw")));
        }
        if (dropped > 0) {
            set_.notes.push_back(
                fmt::format("Left out the saved warm-up: {} a chain.", counted(dropped, "draw")));
        }
        if (const auto kept = std::ssize(columns_.rowsOfChains[0]); kept < stan_.drawRows) {
            set_.notes.push_back(fmt::format("{} has only {} of the {} that its header promises.",
                                             file_, withCommas(kept),
                                             counted(stan_.drawRows, "draw")));
        }
    }

    void sortByDrawNumber(std::vector<int>& rows) {
        const auto counters = columns_.with(ColumnRole::Counter);
        const auto named = std::ranges::find_if(counters, &ChainColumn::isSure);
        if (named == counters.end()) return;
        const auto numberOf = [&](int row) { return (*named)->values[row]; };
        const auto fall = std::ranges::adjacent_find(rows, std::greater_equal(), numberOf);
        if (fall == rows.end()) return;
        const std::int64_t line = columns_.lines[*(fall + 1)];
        std::ranges::sort(rows, {}, numberOf);
        if (const auto twice = std::ranges::adjacent_find(rows, {}, numberOf);
            twice != rows.end()) {
            refuse(
                "{}, line {}: the draw numbers stop rising, and {} occurs twice in one chain; name "
                "the column that tells the chains apart with {}",
                file_, line, numberOf(*twice), kChainColumnOption);
        }
        set_.notes.push_back(fmt::format("Sorted the rows by {}.", (*named)->name));
    }

    // The rows of a chain as it ran: in order, and each as often as its weight says.
    std::vector<int> drawsAmong(std::vector<int> rows, std::size_t variables) {
        sortByDrawNumber(rows);
        const auto weights = columns_.with(ColumnRole::Weight);
        if (weights.empty()) return rows;
        std::vector<int> repeated;
        for (const int row : rows) {
            const double weight = weights.front()->values[row];
            if (!(weight >= 1) || weight != std::floor(weight)) {
                refuse(
                    "{}, line {}: the weight {} is no count of repeats, so the rows are no Markov "
                    "chain; give the chain as it was before it was reweighted",
                    file_, columns_.lines[row], weight);
            }
            budget_->spend((weight - 1) * static_cast<double>(variables), *table_);
            repeated.insert(repeated.end(), static_cast<std::size_t>(weight), row);
        }
        return repeated;
    }

    static void addChain(ChainVariable& variable, const ChainColumn& column,
                         const std::vector<int>& rows) {
        std::ranges::transform(rows, variable.chains.emplace_back(rows.size()).begin(),
                               [&](int row) { return column.values[row]; });
    }

    void gatherWide() {
        const auto variables = columns_.with(ColumnRole::Variable);
        for (std::vector<int>& rows : columns_.rowsOfChains)
            rows = drawsAmong(std::move(rows), variables.size());
        std::set<std::string> seen;
        for (ChainColumn& column : columns_.all) {
            if (column.role != ColumnRole::Variable) continue;
            if (!seen.insert(column.name).second)
                refuse("{}: its header has two columns called \"{}\"; rename one", file_,
                       column.name);
            ChainVariable& variable = set_.variables.emplace_back(ChainVariable{column.name});
            for (const std::vector<int>& rows : columns_.rowsOfChains)
                addChain(variable, column, rows);
            column.values = std::vector<double>();
        }
    }

    void gatherLong(const ChainColumn& parameter) {
        const auto values = columns_.with(ColumnRole::Variable);
        if (values.size() > 1) {
            refuse(
                "{}: {} names the variable of each row, but both {} and {} could be its value; "
                "delete one",
                file_, parameter.name, values[0]->name, values[1]->name);
        }
        for (const std::string& name : parameter.words) set_.variables.push_back({name});
        for (const std::vector<int>& rows : columns_.rowsOfChains) {
            std::map<double, std::vector<int>> rowsOf;
            for (const int row : rows) {
                if (!std::isnan(parameter.values[row]))
                    rowsOf[parameter.values[row]].push_back(row);
            }
            if (rowsOf.size() != set_.variables.size()) {
                refuse("{}, line {}: the chain that starts here lacks a variable that another has",
                       file_, columns_.lines[rows.front()]);
            }
            for (const auto& [index, own] : rowsOf)
                addChain(set_.variables[static_cast<std::size_t>(index)], *values[0],
                         drawsAmong(own, 1));
        }
    }

    void joinChainsSideBySide() {
        std::vector<std::string> names;
        std::map<std::string, std::map<std::string, ChainVariable*>> byName;
        std::set<std::string> chains;
        for (ChainVariable& variable : set_.variables) {
            const std::optional<ChainInName> split = chainInName(variable.name);
            if (!split) continue;
            if (!byName.contains(split->variable)) names.push_back(split->variable);
            byName[split->variable][split->chain] = &variable;
            chains.insert(split->chain);
        }
        if (chains.size() < 2) return;
        const auto isInAll = [&](const auto& entry) {
            return entry.second.size() == chains.size();
        };
        if (names.size() * chains.size() != set_.variables.size() ||
            !std::ranges::all_of(byName, isInAll)) {
            set_.warnings.emplace_back(
                "Some columns are named as chains side by side, but not all, so each is read as a "
                "variable of one chain; delete the others.");
            return;
        }
        std::vector<std::string> order(chains.begin(), chains.end());
        std::ranges::stable_sort(order, {}, &std::string::size);
        std::vector<ChainVariable> joined;
        for (const std::string& name : names) {
            ChainVariable& variable = joined.emplace_back(ChainVariable{name});
            for (const std::string& chain : order)
                variable.chains.push_back(std::move(byName[name][chain]->chains[0]));
        }
        set_.variables = std::move(joined);
        set_.notes.emplace_back("The names of the columns put the chains side by side.");
    }

    TextTable* table_;
    DrawBudget* budget_;
    std::string file_;
    StanHeader stan_;
    ChainSet set_;
    ChainColumns columns_;
    bool mayGuess_;
};

}  // namespace

ChainSet readChainTable(TextTable& table, const ChainOptions& options, DrawBudget& budget) {
    return ChainAssembler(table, options, budget).assemble();
}

bool startsAsChainTable(const TextTable& table) {
    const std::vector<NamedRole> roles = rolesByName(table.names(), false);
    int numbers = 0;
    int words = 0;
    for (std::size_t column = 0; column < table.width(); ++column) {
        const bool mayBeVariable = column >= roles.size() || !roles[column].isSure;
        if (mayBeVariable && !table.text(column).empty())
            ++(numberIn(table.text(column)) ? numbers : words);
    }
    return numbers > 0 && words <= (namesChainsOrDraws(table) ? numbers : 0);
}

bool namesChainsOrDraws(const TextTable& table) {
    const auto isSamplers = [](const NamedRole& named) {
        return named.isSure && named.role != ColumnRole::RowName;
    };
    const auto has = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::any_of(table.names(),
                                   [&](const std::string& name) { return isAnyOf(name, wanted); });
    };
    // MrBayes, BEAST and RevBayes begin with a counter, and log the likelihood or the posterior.
    const std::vector<NamedRole> roles = rolesByName(table.names(), false);
    if (roles.empty()) return false;
    const bool isSigned = std::ranges::any_of(table.preamble(), [](const std::string& line) {
        return line.starts_with("[ID:") || line.starts_with("BEAST");
    });
    return isSigned || std::ranges::any_of(roles, isSamplers) || has({"lp__", "walker"}) ||
           (roles[0].role == ColumnRole::Counter &&
            has({"lnl", "lnlike", "likelihood", "posterior", "joint"})) ||
           chainInName(table.names().back());
}

}  // namespace tempera
