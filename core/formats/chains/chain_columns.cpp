#include "formats/chains/chain_columns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "settings/schema.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

using Rows = std::vector<int>;

// Fewer rows than this take any form by chance.
constexpr std::ptrdiff_t kFewestRowsOfPattern = 5;

// A column is of numbers or of words, as its first value is.
class ColumnReader {
public:
    ColumnReader(ChainColumn& column, std::size_t place) : column_(&column), place_(place) {}

    void read(TextTable& table) {
        const std::string_view text = table.text(place_);
        const bool namesChain = column_->isSure && column_->role == ColumnRole::Chain;
        if (namesChain && text.empty()) table.refuseCell(place_, "names no chain; fill it in");
        const bool isLabel = namesChain || column_->role == ColumnRole::RowName;
        if (!hasBegun_ && (isLabel || !(text.empty() || std::isnan(numberIn(text).value_or(0))))) {
            hasBegun_ = true;
            hasWords_ = isLabel || !numberIn(text);
            if (hasWords_ && !isLabel)
                fault_ = table.aboutCell(place_, "is not a number; correct it, or delete the row");
        }
        if (!hasWords_) {
            column_->values.push_back(table.number(place_));
            if (column_->isSure && column_->role == ColumnRole::Counter &&
                !std::isfinite(column_->values.back()))
                table.refuseCell(place_, "does not number the draw; fill it in");
            return;
        }
        if (column_->role == ColumnRole::RowName) {
            column_->values.push_back(static_cast<double>(std::hash<std::string_view>()(text)));
            return;
        }
        numbers_ += numberIn(text) ? 1 : 0;
        const auto [known, isNew] = indices_.try_emplace(std::string(text), indices_.size());
        if (isNew) column_->words.push_back(table.word(place_));
        column_->values.push_back(static_cast<double>(known->second));
    }

    // Words with digits in them and hardly a repeat are more likely numbers in a strange form.
    void finish() const {
        if (fault_.empty()) return;
        const std::string& first = column_->words.front();
        const bool areNumerals = first.find_first_of("0123456789") < 2 &&
                                 2 * column_->words.size() > column_->values.size();
        if (areNumerals || 2 * numbers_ >= std::ssize(column_->values)) throw InputError(fault_);
    }

private:
    ChainColumn* column_;
    std::size_t place_;
    bool hasBegun_ = false;
    bool hasWords_ = false;
    std::int64_t numbers_ = 0;
    std::string fault_;
    std::map<std::string, std::size_t> indices_;
};

bool areWhole(const ChainColumn& column) {
    return std::ranges::all_of(column.values, [](double value) {
        return std::isfinite(value) && value == std::floor(value);
    });
}

bool areFlags(const ChainColumn& column) {
    return column.words.empty() && std::ranges::all_of(column.values, [](double value) {
               return value == 0 || value == 1;
           });
}

// Splits each group by the column's values, which must be whole.
std::vector<Rows> splitBy(const ChainColumn& column, const std::vector<Rows>& groups) {
    std::vector<Rows> parts;
    for (const Rows& group : groups) {
        std::map<double, std::size_t> places;
        for (const int row : group) {
            const auto [place, isNew] = places.try_emplace(column.values[row], parts.size());
            if (isNew) parts.emplace_back();
            parts[place->second].push_back(row);
        }
    }
    return parts;
}

// Chains are written one after another, or a draw of each in turn.
bool areLaidOutAsChains(const std::vector<Rows>& parts) {
    const auto stepsBy = [&](std::ptrdiff_t step) {
        return std::ranges::all_of(parts, [&](const Rows& rows) {
            return std::ssize(rows) >= kFewestRowsOfPattern &&
                   std::ranges::adjacent_find(
                       rows, [&](int row, int next) { return next - row != step; }) == rows.end();
        });
    };
    return parts.size() > 1 && (stepsBy(1) || stepsBy(std::ssize(parts)));
}

bool areOfOneLength(const std::vector<Rows>& parts) {
    return std::ranges::all_of(parts,
                               [&](const Rows& rows) { return rows.size() == parts[0].size(); });
}

// By equal whole steps; or, with the name of a counter, by any.
bool counts(const ChainColumn& column, const std::vector<Rows>& chains) {
    if (!column.words.empty() || !areWhole(column)) return false;
    const bool isNamed = column.role != ColumnRole::Variable;
    return std::ranges::all_of(chains, [&](const Rows& rows) {
        if (std::ssize(rows) < (isNamed ? 2 : kFewestRowsOfPattern)) return false;
        const double first = column.values[rows[1]] - column.values[rows[0]];
        return std::ranges::adjacent_find(rows, [&](int row, int next) {
                   const double step = column.values[next] - column.values[row];
                   return step < 1 || (!isNamed && step != first);
               }) == rows.end();
    });
}

class RoleFinder {
public:
    RoleFinder(ChainColumns& columns, ChainSet& told) : columns_(&columns), told_(&told) {}

    void settleByValues() {
        const bool isLong = columns_->with(ColumnRole::Variable).size() == 1;
        for (ChainColumn& column : columns_->all) {
            if (column.isSure) continue;
            const bool isFlag =
                column.role == ColumnRole::WarmUp || column.role == ColumnRole::Divergence;
            column.isSure =
                (isFlag && areFlags(column)) ||
                (column.role == ColumnRole::Parameter && !column.words.empty() && isLong) ||
                (column.role == ColumnRole::Weight && areRepeats(column));
        }
    }

    void findChains(bool mayGuess) {
        Rows all(columns_->lines.size());
        std::iota(all.begin(), all.end(), 0);
        chains() = {std::move(all)};
        bool isTold = false;
        for (const ChainColumn* column : columns_->with(ColumnRole::Chain)) {
            if (column->isSure) chains() = splitBy(*column, chains());
            isTold = isTold || column->isSure;
        }
        if (!mayGuess) return;
        for (ChainColumn& column : columns_->all) {
            if (!column.isSure && (column.role == ColumnRole::Chain || !isTold))
                tryAsChain(column, isTold);
        }
        for (const ChainColumn& column : columns_->all) {
            if (chains().size() == 1 && !isTold) splitWhereItRestarts(column);
        }
    }

    // GetDist and CosmoMC write no header, and put the weight first.
    void doubtFirstColumn() {
        const std::vector<ChainColumn>& all = columns_->all;
        if (all.size() < 3 || all[0].role != ColumnRole::Variable || !areRepeats(all[0]) ||
            areWhole(all[1]))
            return;
        told_->warnings.emplace_back(
            "V1 may be a weight, as GetDist's first column is, but is read as a variable. If it is "
            "one, "
            "add a header that calls it weight.");
    }

    void settleTheRest() {
        auto open = std::ranges::count_if(columns_->all, [](const ChainColumn& column) {
            return !column.isSure && column.words.empty();
        });
        for (ChainColumn& column : columns_->all) {
            if (column.isSure) continue;
            if (column.role == ColumnRole::Weight) {
                told_->warnings.push_back(fmt::format(
                    "The column {} is read as a variable. If it weights the rows, they are no "
                    "Markov chain, and these statistics do not apply.",
                    column.name));
            }
            if (column.role != ColumnRole::Counter) column.role = ColumnRole::Variable;
            const bool isCounter = open > 1 && counts(column, chains());
            open -= isCounter ? 1 : 0;
            column.role = isCounter ? ColumnRole::Counter : ColumnRole::Variable;
            if (!column.words.empty()) column.role = ColumnRole::Words;
        }
    }

private:
    std::vector<Rows>& chains() { return columns_->rowsOfChains; }

    // A sampler that merges repeated draws leaves some that were never repeated.
    static bool areRepeats(const ChainColumn& column) {
        return column.words.empty() && areWhole(column) && std::ranges::min(column.values) == 1;
    }

    void tryAsChain(ChainColumn& column, bool isTold) {
        if (!areWhole(column)) return;
        std::vector<Rows> parts = splitBy(column, chains());
        const bool isNamed = column.role == ColumnRole::Chain;
        const bool isLaidOut = areLaidOutAsChains(parts);
        const bool areFew = std::ssize(parts) * kFewestRowsOfPattern <= std::ssize(column.values);
        if (parts.size() == chains().size()) {
            column.isSure = isNamed && areFew;
        } else if (isNamed ? isLaidOut || (areFew && !isTold)
                           : isLaidOut && areOfOneLength(parts) && chains().size() == 1 &&
                                 columns_->all.size() > 1) {
            static_cast<NamedRole&>(column) = {ColumnRole::Chain, true};
            chains() = std::move(parts);
            told_->notes.push_back(
                fmt::format("Took the column {} to tell the chains apart; {} "
                            "names another, or none.",
                            column.name, kChainColumnOption));
        } else if (isLaidOut || (areFew && (isNamed || !column.words.empty()))) {
            told_->warnings.push_back(fmt::format(
                "The column {} may tell chains apart, but is not read so; {} settles it.",
                column.name, kChainColumnOption));
        }
    }

    // As when tables are stacked, each with its own count of rows.
    void splitWhereItRestarts(const ChainColumn& column) {
        const std::vector<double>& values = column.values;
        if (values.empty()) return;
        const auto length = std::find(values.begin() + 1, values.end(), values[0]) - values.begin();
        if (length < kFewestRowsOfPattern || length == std::ssize(values) ||
            !std::equal(values.begin() + length, values.end(), values.begin()))
            return;
        std::vector<Rows> parts(values.size() / length + (values.size() % length > 0 ? 1 : 0));
        for (int row = 0; row < std::ssize(values); ++row) parts[row / length].push_back(row);
        if (column.role != ColumnRole::RowName && !counts(column, {parts[0]})) return;
        chains() = std::move(parts);
        told_->notes.push_back(
            fmt::format("Began a new chain wherever the count in {} starts again.", column.name));
    }

    ChainColumns* columns_;
    ChainSet* told_;
};

void followChainOption(std::vector<ChainColumn>& columns, const std::string& choice,
                       const TextTable& table) {
    if (choice == "auto") return;
    for (ChainColumn& column : columns) {
        if (column.role == ColumnRole::Chain) static_cast<NamedRole&>(column) = {};
    }
    if (choice == "none") return;
    auto chosen = std::ranges::find_if(
        columns, [&](const ChainColumn& column) { return isAnyOf(column.name, {choice}); });
    if (chosen == columns.end() && isWholeNumber(choice) && *numberIn(choice) < 1e9)
        chosen = columns.begin() + std::min<std::ptrdiff_t>(std::stoi(choice), std::ssize(columns));
    if (chosen == columns.end()) {
        refuse("{} has no column \"{}\"; give {} a name, or a number from 0 to {}.{}",
               asText(table.path()), choice, kChainColumnOption, columns.size() - 1,
               suggestion(choice, table.names()));
    }
    static_cast<NamedRole&>(*chosen) = {ColumnRole::Chain, true};
}

}  // namespace

void DrawBudget::spend(double numbers, const TextTable& at) {
    spent_ += numbers;
    if (spent_ <= kMostChainNumbers) return;
    at.refuseRow(
        fmt::format("the chains hold more than {}, the limit; thin them, or keep fewer variables",
                    counted(kMostChainNumbers, "number")));
}

std::vector<const ChainColumn*> ChainColumns::with(ColumnRole role) const {
    std::vector<const ChainColumn*> found;
    for (const ChainColumn& column : all) {
        if (column.role == role) found.push_back(&column);
    }
    return found;
}

ChainColumns readChainColumns(TextTable& table, bool fromStan, const ChainOptions& options,
                              DrawBudget& budget, ChainSet& told) {
    ChainColumns columns{std::vector<ChainColumn>(table.width())};
    const std::vector<NamedRole> roles = rolesByName(table.names(), fromStan);
    for (std::size_t place = 0; place < table.width(); ++place) {
        const bool isNamed = place < roles.size() && !table.names()[place].empty();
        columns.all[place] = {place < roles.size() ? roles[place] : NamedRole{},
                              isNamed ? table.names()[place] : fmt::format("V{}", place + 1)};
    }
    if (table.hasRowNames()) columns.all[0].name = "the row names";
    followChainOption(columns.all, options.chainColumn, table);

    std::vector<ColumnReader> readers;
    for (std::size_t place = 0; place < table.width(); ++place) {
        if (columns.all[place].role != ColumnRole::Internal)
            readers.emplace_back(columns.all[place], place);
    }
    const auto variables = static_cast<double>(columns.with(ColumnRole::Variable).size());
    do {
        budget.spend(std::max(1.0, variables), table);
        for (ColumnReader& reader : readers) reader.read(table);
        columns.lines.push_back(table.line());
    } while (table.next());
    for (const ColumnReader& reader : readers) reader.finish();

    RoleFinder finder(columns, told);
    finder.settleByValues();
    finder.findChains(options.chainColumn == "auto" && !fromStan);
    finder.settleTheRest();
    if (table.names().empty()) finder.doubtFirstColumn();
    if (std::ssize(columns.rowsOfChains) > kMostChainsInFile) {
        refuse("{} has over {}, the limit; if that column is a variable, set {} to none",
               asText(table.path()), counted(kMostChainsInFile, "chain"), kChainColumnOption);
    }
    return columns;
}

}  // namespace tempera
