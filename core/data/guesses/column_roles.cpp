#include "data/guesses/column_roles.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <set>
#include <sstream>

#include "data/class_modes.h"
#include "formats/tables/text_cells.h"
#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr int kRowsJudged = 2000;

template <class Visit>
void forSpreadRows(const NumberTable& grid, const Visit& visit) {
    const std::int64_t count = std::min(kRowsJudged, grid.rows());
    for (std::int64_t taken = 0; taken < count; ++taken)
        visit(static_cast<int>(taken * grid.rows() / count));
}

// By name where the keys can say it, as a name still holds when columns are added to the file.
std::vector<Choice> columnChoicesOf(const NumberTable& grid) {
    std::set<std::string> taken{"", "auto", "none", "first", "last", "one-hot"};
    std::vector<Choice> columns;
    for (int column = 0; column < grid.columns(); ++column) {
        const std::string name = grid.names.empty() ? "" : grid.names[column];
        const bool canBeSaid = taken.insert(inLowerCase(name)).second && !isWholeNumber(name) &&
                               name.find(',') == std::string::npos;
        columns.push_back({canBeSaid ? name : std::to_string(column),
                           name.empty() ? fmt::format("Column {}", column + 1) : name});
    }
    return columns;
}

class ColumnJudge {
public:
    ColumnJudge(const NumberTable& grid, FileFindings& found)
        : grid_(&grid), found_(&found), left_(grid.columns()) {
        std::iota(left_.begin(), left_.end(), 0);
    }

    void drop(const std::string& list) {
        std::istringstream names(list);
        for (std::string name; std::getline(names, name, ',');) {
            if (!withoutBlanks(name).empty())
                leaveOut(columnCalled(withoutBlanks(name), "data.drop"), "");
        }
    }

    void dropIndex() {
        const std::vector<int> candidates = left_;
        for (const int column : candidates) {
            if (left_.size() < 2 || !isIndex(column)) continue;
            leaveOut(column, ", which names or numbers the rows");
            found_->indexColumns.push_back(column);
        }
    }

    std::vector<int> takeLabel(const std::string& choice) {
        std::vector<int> label;
        if (left_.empty() || choice == "none") return label;
        if (choice == "auto") {
            label = guessedLabel();
        } else if (choice == "one-hot") {
            label = oneHotBlock(false);
            if (label.empty())
                refuseSetting("data.label",
                              "data.label is one-hot, but no columns at either end have exactly "
                              "one 1 in every row");
        } else if (choice == "first" || choice == "last") {
            label = {choice == "first" ? left_.front() : left_.back()};
        } else {
            label = {columnCalled(choice, "data.label")};
        }
        for (const int column : label) std::erase(left_, column);
        if (label.empty()) {
            if (grid_->itemShape.empty())
                found_->note("data.label", "No column seems to be a label");
        } else if (label.size() == 1) {
            found_->note("data.label", "The label is " + columnInWords(*grid_, label[0]));
        } else {
            found_->note("data.label", fmt::format("The label is one-hot, in columns {} to {}",
                                                   label.front() + 1, label.back() + 1));
        }
        return label;
    }

    const std::vector<int>& left() const { return left_; }

private:
    std::string nameOf(int column) const {
        return grid_->names.empty() ? "" : inLowerCase(grid_->names[column]);
    }

    int columnCalled(std::string_view name, const char* key) const {
        if (const double index = numberIn(name).value_or(-1);
            isWholeNumber(name) && index < grid_->columns())
            return static_cast<int>(index);
        for (int column = 0; column < std::ssize(grid_->names); ++column) {
            if (nameOf(column) == inLowerCase(name)) return column;
        }
        refuseSetting(key,
                      "{}: there is no column \"{}\"; give a name, or a number from 0 to {}.{}",
                      key, name, grid_->columns() - 1, suggestion(name, grid_->names));
    }

    void leaveOut(int column, const char* why) {
        if (std::erase(left_, column) > 0)
            found_->note("data.drop",
                         fmt::format("Left out {}{}", columnInWords(*grid_, column), why));
    }

    bool isIndex(int column) const {
        constexpr int kFewestRows = 3;
        const std::string name = nameOf(column);
        if (name == "id" || name == "index" || name == "unnamed: 0") return true;
        if ((name.ends_with(" id") || name.ends_with("_id")) &&
            levelsOf(column).size() > kMostClasses)
            return true;
        if (grid_->faults.contains(column) && grid_->words.contains(column)) return false;
        if (const auto words = grid_->words.find(column); words != grid_->words.end())
            return words->second.empty() ||
                   (grid_->rows() >= kFewestRows && !isNamedAsLabel(column) &&
                    std::ssize(levelsOf(column)) == std::min(kRowsJudged, grid_->rows()));
        if (column != 0) return false;
        if (!grid_->names.empty() && name.empty()) return true;
        // Ten digits in order are labels.
        bool counts = grid_->rows() > 10 && !isNamedAsLabel(column);
        for (int row = 1; counts && row < grid_->rows(); ++row)
            counts = grid_->at(row, 0) == grid_->at(row - 1, 0) + 1;
        return counts;
    }

    bool isNamedAsLabel(int column) const {
        static const std::set<std::string> kNames{"label", "labels",   "class", "target",
                                                  "digit", "category", "y"};
        return kNames.contains(nameOf(column));
    }

    std::set<float> levelsOf(int column) const {
        std::set<float> levels;
        forSpreadRows(*grid_, [&](int row) {
            if (const float value = grid_->at(row, column); std::isfinite(value))
                levels.insert(value);
        });
        return levels;
    }

    bool isMostlyZero(int column) const {
        int others = 0;
        forSpreadRows(*grid_, [&](int row) { others += grid_->at(row, column) == 0 ? 0 : 1; });
        return 10 * others < std::min(kRowsJudged, grid_->rows());
    }

    // A few whole values, unlike the other columns' or unrelated to the pixel beside it.
    bool standsApart(int column, int neighbour) const {
        constexpr double kPixelCorrelation = 0.3;
        const std::set<float> levels = levelsOf(column);
        const auto isWhole = [](float value) { return value == std::floor(value); };
        if (levels.size() < 2 || levels.size() > kMostClasses ||
            !std::ranges::all_of(levels, isWhole))
            return false;
        float most = 0;
        forSpreadRows(*grid_, [&](int row) {
            for (const int other : left_)
                most = other == column ? most : std::fmax(most, grid_->at(row, other));
        });
        if (most > 0 && most <= 1 && *levels.rbegin() > 1) return true;
        const bool spoilsSquare =
            squareSide(std::ssize(left_) - 1) > 0 && (most > 1 || left_.size() > 60);
        const double correlation = std::abs(correlationOfColumns(*grid_, column, neighbour));
        return spoilsSquare && (std::isnan(correlation) || correlation < kPixelCorrelation);
    }

    // The columns at one end that have exactly one 1 in every row; the longest such block.
    std::vector<int> oneHotBlock(bool mustLeaveSquare) const {
        const auto total = static_cast<int>(left_.size());
        for (int count = std::min(kMostClasses, total - 1); count >= 2; --count) {
            if (mustLeaveSquare && squareSide(total - count) == 0) continue;
            for (const int first : {total - count, 0}) {
                const std::vector block(left_.begin() + first, left_.begin() + first + count);
                if (isOneHot(block)) return block;
            }
        }
        return {};
    }

    bool isOneHot(const std::vector<int>& block) const {
        bool holds = true;
        forSpreadRows(*grid_, [&](int row) {
            const auto countOf = [&](float value) {
                return std::ranges::count_if(
                    block, [&](int column) { return grid_->at(row, column) == value; });
            };
            holds = holds && countOf(1) == 1 && countOf(0) == std::ssize(block) - 1;
        });
        // Blank pixels beside the block would pass too.
        return holds && levelsOf(block.front()).size() + levelsOf(block.back()).size() == 4;
    }

    std::vector<int> guessedLabel() const {
        constexpr int kFewestRowsForOneHot = 20;
        if (left_.size() < 2 || !grid_->itemShape.empty()) return {};
        for (const int column : left_) {
            if (isNamedAsLabel(column)) return {column};
        }
        for (const int column : left_) {
            if (grid_->words.contains(column)) return {column};
        }
        bool first = standsApart(left_.front(), left_[1]);
        bool last = standsApart(left_.back(), left_[left_.size() - 2]);
        // A corner pixel that is seldom inked has few values too.
        if (first && last && isMostlyZero(left_.front()) != isMostlyZero(left_.back()))
            (isMostlyZero(left_.front()) ? first : last) = false;
        if (first && last) {
            found_->question = "Which column is the label?";
            found_->answers = {{"The first", "data.label", "first"},
                               {"The last", "data.label", "last"},
                               {"Neither", "data.label", "none"}};
            refuseSetting("data.label",
                          "either the first or the last column could be the label; set data.label "
                          "to first, last or none");
        }
        if (first || last) return {first ? left_.front() : left_.back()};
        if (grid_->rows() < kFewestRowsForOneHot || squareSide(std::ssize(left_)) > 0) return {};
        return oneHotBlock(true);
    }

    const NumberTable* grid_;
    FileFindings* found_;
    std::vector<int> left_;
};

}  // namespace

TableColumns tableColumnsOf(const FilePart& part, const Settings& settings, FileFindings& found) {
    const NumberTable& grid = part.grid;
    if (!grid.names.empty()) found.note("", "The header names the columns");
    if (grid.itemShape.empty()) found.columns = columnChoicesOf(grid);
    ColumnJudge judge(grid, found);
    judge.drop(settings.text("data.drop"));
    if (grid.itemShape.empty()) judge.dropIndex();
    const std::string choice = inLowerCase(settings.text("data.label"));
    const std::vector<int> label =
        judge.takeLabel(part.labels && choice == "auto" ? "none" : choice);
    if (judge.left().empty()) refuse("no column is left to learn");
    if (std::ssize(judge.left()) > NumberTable::kMostFeatures)
        refuse("it has {} features, and the limit is 65,536", judge.left().size());
    for (const int column : judge.left()) {
        if (!grid.words.contains(column) || grid.faults.contains(column)) continue;
        const std::vector<std::string>& words = grid.words.at(column);
        if (settings.flag("data.per_column") && !words.empty()) continue;
        found.question = "What should be done with the column of words?";
        if (!words.empty()) found.answers = {{"Give each word a unit", "data.per_column", true}};
        offerToDrop(column, settings, found);
        refuseSetting("data.drop",
                      "{}: {} holds words such as \"{:.40}\"; set data.per_column = true, or name "
                      "it in data.drop or data.label",
                      grid.placeOf(0), columnInWords(grid, column),
                      words.empty() ? "" : words.front());
    }
    return {judge.left(), label};
}

void offerToDrop(int column, const Settings& settings, FileFindings& found) {
    if (found.columns.empty()) return;
    const std::string& dropped = settings.text("data.drop");
    const Choice& choice = found.columns[column];
    found.answers.push_back({fmt::format("Drop “{:.40}”", choice.label), "data.drop",
                             dropped + (dropped.empty() ? "" : ", ") + choice.value});
}

std::string columnInWords(const NumberTable& grid, int column) {
    const bool named = !grid.names.empty() && !grid.names[column].empty();
    return fmt::format("column {}{}", column + 1,
                       named ? fmt::format(" ({:.40})", grid.names[column]) : "");
}

double correlationOfColumns(const NumberTable& grid, int first, int second) {
    double count = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumYy = 0;
    double sumXy = 0;
    forSpreadRows(grid, [&](int row) {
        const double x = grid.at(row, first);
        const double y = grid.at(row, second);
        if (!std::isfinite(x + y)) return;
        count += 1;
        sumX += x;
        sumY += y;
        sumXx += x * x;
        sumYy += y * y;
        sumXy += x * y;
    });
    const double spread = (count * sumXx - sumX * sumX) * (count * sumYy - sumY * sumY);
    return spread > 0 ? (count * sumXy - sumX * sumY) / std::sqrt(spread) : std::nan("");
}

int squareSide(std::int64_t pixels) {
    constexpr std::int64_t kSmallestSide = 4;
    const std::int64_t side = std::llround(std::sqrt(pixels));
    return side >= kSmallestSide && side * side == pixels ? static_cast<int>(side) : 0;
}

}  // namespace tempera
