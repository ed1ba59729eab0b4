#include "data/guesses/column_roles.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <set>

#include "data/class_modes.h"
#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"
#include "formats/tables/text_cells.h"
#include "settings/schema.h"
#include "system/input_error.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {

const TextKey kDataLabel(
    {.key = "data.label",
     .label = "Label column",
     .fallback = "auto",
     .help = "auto, none, first, last, one-hot, or a column's name or its number from 0."});

const TextKey kDataDrop({.key = "data.drop",
                         .label = "Drop columns",
                         .fallback = "",
                         .help = "Names, or numbers from 0, with commas between them."});

namespace {

constexpr int kRowsJudged = 2000;

template <class Visit>
void forSpreadRows(const NumberTable& table, const Visit& visit) {
    const std::int64_t count = std::min(kRowsJudged, table.rows());
    for (std::int64_t taken = 0; taken < count; ++taken)
        visit(static_cast<int>(taken * table.rows() / count));
}

// By name where the keys can say it, as a name still holds when columns are added to the file.
std::vector<Choice> columnChoicesOf(const NumberTable& table) {
    std::set<std::string> taken{"", "auto", "none", "first", "last", "one-hot"};
    std::vector<Choice> columns;
    for (int column = 0; column < table.columns(); ++column) {
        const std::string name = table.names.empty() ? "" : table.names[column];
        const bool canBeSaid = taken.insert(inLowerCase(name)).second && !isWholeNumber(name) &&
                               name.find(',') == std::string::npos;
        columns.push_back({canBeSaid ? name : std::to_string(column),
                           name.empty() ? fmt::format("Column {}", column + 1) : name});
    }
    return columns;
}

class RoleGuesser {
public:
    RoleGuesser(const NumberTable& table, FileFindings& found)
        : table_(&table), found_(&found), left_(table.columns()) {
        std::iota(left_.begin(), left_.end(), 0);
    }

    void drop(const std::string& list) {
        for (const std::string& name : splitAt(list, ',')) {
            if (!withoutBlanks(name).empty())
                leaveOut(columnCalled(*table_, withoutBlanks(name), kDataDrop), "");
        }
    }

    void dropIndex() {
        const std::vector<int> candidates = left_;
        for (const int column : candidates) {
            if (left_.size() < 2 || !isIndex(column)) continue;
            leaveOut(column, ", which names or numbers the rows");
            found_->indexColumns.push_back(column);
            // Words that all differ may as well be values in a form that is not read.
            found_->notes.back().isWarning =
                column > 0 && table_->words.contains(column) && !nameOf(column).ends_with("id");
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
                refuseSetting(kDataLabel,
                              "data.label is one-hot, but no columns at either end have exactly "
                              "one 1 in every row");
        } else if (choice == "first" || choice == "last") {
            label = {choice == "first" ? left_.front() : left_.back()};
        } else {
            label = {columnCalled(*table_, choice, kDataLabel)};
        }
        for (const int column : label) std::erase(left_, column);
        if (label.empty()) {
            if (table_->itemShape.empty())
                found_->note(kDataLabel, "No column seems to be a label");
        } else if (label.size() == 1) {
            found_->note(kDataLabel, "The label is " + columnInWords(*table_, label[0]));
        } else {
            found_->note(kDataLabel, fmt::format("The label is one-hot, in columns {} to {}",
                                                 label.front() + 1, label.back() + 1));
        }
        return label;
    }

    void setAside(const std::vector<int>& columns) {
        const std::set<int> taken(columns.begin(), columns.end());
        std::erase_if(left_, [&](int column) { return taken.contains(column); });
    }

    std::vector<int> takeLabelByName(const std::string& choice) const {
        for (const int column : left_) {
            if (nameOf(column) == inLowerCase(choice) ||
                (choice == "auto" && isNamedAsLabel(column)))
                return {column};
        }
        return {};
    }

    const std::vector<int>& left() const { return left_; }

    bool learnsWords = false;

private:
    std::string nameOf(int column) const {
        return table_->names.empty() ? "" : inLowerCase(table_->names[column]);
    }

    void leaveOut(int column, const char* why) {
        if (std::erase(left_, column) > 0)
            found_->note(kDataDrop,
                         fmt::format("Left out {}{}", columnInWords(*table_, column), why));
    }

    bool isIndex(int column) const {
        constexpr int kFewestRows = 3;
        const std::string name = nameOf(column);
        if (name == "id" || name == "index" || name == "unnamed: 0") return true;
        if ((name.ends_with(" id") || name.ends_with("_id")) &&
            levelsOf(column).size() > kMostClasses)
            return true;
        if (table_->faults.contains(column) && table_->words.contains(column)) return false;
        if (const auto words = table_->words.find(column); words != table_->words.end())
            return words->second.empty() ||
                   (table_->rows() >= kFewestRows && !isNamedAsLabel(column) &&
                    std::ssize(levelsOf(column)) == std::min(kRowsJudged, table_->rows()));
        if (column != 0) return false;
        if (!table_->names.empty() && name.empty()) return true;
        // Ten digits in order are labels.
        bool counts = table_->rows() > 10 && !isNamedAsLabel(column);
        for (int row = 1; counts && row < table_->rows(); ++row)
            counts = table_->at(row, 0) == table_->at(row - 1, 0) + 1;
        return counts;
    }

    bool isNamedAsLabel(int column) const { return isNameOfLabel(nameOf(column)); }

    std::set<float> levelsOf(int column) const {
        std::set<float> levels;
        forSpreadRows(*table_, [&](int row) {
            if (const float value = table_->at(row, column); std::isfinite(value))
                levels.insert(value);
        });
        return levels;
    }

    bool isMostlyZero(int column) const {
        int others = 0;
        forSpreadRows(*table_, [&](int row) { others += table_->at(row, column) == 0 ? 0 : 1; });
        return 10 * others < std::min(kRowsJudged, table_->rows());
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
        forSpreadRows(*table_, [&](int row) {
            for (const int other : left_)
                most = other == column ? most : std::fmax(most, table_->at(row, other));
        });
        // One large value among many bits is a slip, or a header of numbers.
        constexpr int kManyRows = 8;
        int large = 0;
        forSpreadRows(*table_, [&](int row) { large += table_->at(row, column) > 1 ? 1 : 0; });
        if (most > 0 && most <= 1 && large > (table_->rows() < kManyRows ? 0 : 1)) return true;
        const bool spoilsSquare =
            squareSide(std::ssize(left_) - 1) > 0 && (most > 1 || left_.size() > 60);
        const double correlation = std::abs(correlationOfColumns(*table_, column, neighbour));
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
        forSpreadRows(*table_, [&](int row) {
            const auto countOf = [&](float value) {
                return std::ranges::count_if(
                    block, [&](int column) { return table_->at(row, column) == value; });
            };
            holds = holds && countOf(1) == 1 && countOf(0) == std::ssize(block) - 1;
        });
        // Blank pixels beside the block would pass too.
        return holds && levelsOf(block.front()).size() + levelsOf(block.back()).size() == 4;
    }

    std::vector<int> guessedLabel() const {
        constexpr int kFewestRowsForOneHot = 20;
        if (left_.size() < 2 || !table_->itemShape.empty()) return {};
        for (const int column : left_) {
            if (isNamedAsLabel(column)) return {column};
        }
        // Among several columns of words that can all be learned, none stands out.
        const auto holdsWords = [&](int column) { return table_->words.contains(column); };
        const auto ofWords = std::ranges::count_if(left_, holdsWords);
        if (ofWords > 1 && learnsWords) return {};
        if (ofWords > 0) return {*std::ranges::find_if(left_, holdsWords)};
        bool first = standsApart(left_.front(), left_[1]);
        bool last = standsApart(left_.back(), left_[left_.size() - 2]);
        // A corner pixel that is seldom inked has few values too.
        if (first && last && isMostlyZero(left_.front()) != isMostlyZero(left_.back()))
            (isMostlyZero(left_.front()) ? first : last) = false;
        if (first && last) {
            found_->question = "Which column is the label?";
            found_->answers = {{"The first", kDataLabel.key, "first"},
                               {"The last", kDataLabel.key, "last"},
                               {"Neither", kDataLabel.key, "none"}};
            refuseSetting(kDataLabel,
                          "either the first or the last column could be the label; set data.label "
                          "to first, last or none");
        }
        if (first || last) return {first ? left_.front() : left_.back()};
        if (table_->rows() < kFewestRowsForOneHot || squareSide(std::ssize(left_)) > 0) return {};
        return oneHotBlock(true);
    }

    const NumberTable* table_;
    FileFindings* found_;
    std::vector<int> left_;
};

// Stops at the first name that is not there exactly once.
std::vector<int> placesOf(const std::vector<std::string>& names, const NumberTable& table) {
    std::map<std::string_view, int> places;
    for (int column = 0; column < std::ssize(table.names); ++column) {
        if (!places.try_emplace(table.names[column], column).second)
            places[table.names[column]] = -1;
    }
    std::vector<int> found;
    for (const std::string& name : names) {
        const auto place = places.find(name);
        if (name.empty() || place == places.end() || place->second < 0) break;
        found.push_back(place->second);
    }
    return found;
}

TableColumns rolesOf(const FilePart& part, const Settings& settings, FileFindings& found) {
    const NumberTable& table = part.table;
    if (table.isAlignment) return {RoleGuesser(table, found).left(), {}};
    if (!table.lines.empty() || !table.names.empty())
        found.note(kDataHeader,
                   table.names.empty() ? "There is no header" : "The header names the columns");
    if (table.itemShape.empty()) found.columns = columnChoicesOf(table);
    RoleGuesser roles(table, found);
    roles.learnsWords =
        !settings[kDataPerColumn] && settings[kVisibleUnits] != VisibleUnits::Binary;
    roles.drop(settings[kDataDrop]);
    if (table.itemShape.empty()) roles.dropIndex();
    const std::string choice = inLowerCase(settings[kDataLabel]);
    const std::vector<int> label =
        roles.takeLabel(part.labels && choice == "auto" ? "none" : choice);
    return {roles.left(), label};
}

}  // namespace

TableColumns placesFor(const Encoding& encoding, const FilePart& part, const Settings& settings,
                       FileFindings& found) {
    const NumberTable& table = part.table;
    const std::vector<std::string>& names = encoding.features;
    const bool areNamed = !table.names.empty() && std::ranges::count(names, "") == 0 &&
                          std::set(names.begin(), names.end()).size() == names.size();
    TableColumns columns{placesOf(names, table), {}};
    if (areNamed && columns.features.size() < names.size()) {
        refuse("the model was trained on a column \"{:.40}\", which this file lacks or has twice",
               names[columns.features.size()]);
    }
    if (areNamed) {
        RoleGuesser others(table, found);
        others.setAside(columns.features);
        columns.label = others.takeLabelByName(settings[kDataLabel]);
    } else if (table.columns() == std::ssize(names)) {
        columns.features.resize(names.size());
        std::iota(columns.features.begin(), columns.features.end(), 0);
    } else {
        columns = rolesOf(part, settings, found);
    }
    if (columns.features.size() != names.size()) {
        refuse("the model was trained on {}, but this file has {}",
               counted(std::ssize(names), encoding.isAlignment ? "site" : "column"),
               withCommas(std::ssize(columns.features)));
    }
    if (!areNamed && !names.front().empty() && table.names.empty())
        found.warn(kDataHeader,
                   "The file has no header, so its columns are taken in the model's order");
    return columns;
}

void checkKindsOfColumns(const Encoder& encoder, const NumberTable& table,
                         const TableColumns& columns) {
    for (int feature = 0; const int column : columns.features) {
        const bool wantsWords = encoder.wantsWords(feature++);
        const auto words = table.words.find(column);
        if (table.faults.contains(column) ||
            (words == table.words.end() ? !wantsWords : wantsWords && !words->second.empty()))
            continue;
        refuse("{} does not hold {}, as it did when the model was trained",
               columnInWords(table, column), wantsWords ? "a few words" : "numbers");
    }
}

std::optional<TableColumns> sameColumnsByName(const TableColumns& columns, const NumberTable& table,
                                              const NumberTable& other) {
    if (table.names.empty() || &table == &other) return std::nullopt;
    const auto among = [&](const std::vector<int>& wanted) {
        std::vector<std::string> names(wanted.size());
        std::ranges::transform(wanted, names.begin(),
                               [&](int column) { return table.names[column]; });
        std::vector<int> places = placesOf(names, other);
        return places.size() == wanted.size() ? places : std::vector<int>();
    };
    TableColumns same{among(columns.features), among(columns.label)};
    return same.features.empty() ? std::nullopt : std::optional(same);
}

TableColumns tableColumnsOf(const FilePart& part, const Settings& settings, FileFindings& found) {
    const NumberTable& table = part.table;
    TableColumns columns = rolesOf(part, settings, found);
    if (columns.features.empty()) refuse("no column is left to learn");
    if (std::ssize(columns.features) > NumberTable::kMostFeatures)
        refuse("it has {} features, and the limit is 65,536", columns.features.size());
    for (const int column : columns.features) {
        if (!table.words.contains(column) || table.faults.contains(column)) continue;
        const std::vector<std::string>& words = table.words.at(column);
        const bool needsBits = settings[kVisibleUnits] == VisibleUnits::Binary;
        if ((settings[kDataPerColumn] || !needsBits) && !words.empty()) continue;
        found.question = "What should be done with the column of words?";
        if (!words.empty()) {
            found.answers = {{"Give each column its own type", kVisibleUnits.key, "by-column"},
                             {"Give each word a binary unit", kDataPerColumn.key, true}};
        }
        offerToDrop(column, settings, found);
        refuseSetting(kDataDrop,
                      "{}: {} holds words such as \"{:.40}\"; set model.visible = by-column or "
                      "data.per_column = true, or name it in data.drop or data.label",
                      table.placeOf(0), columnInWords(table, column),
                      words.empty() ? "" : words.front());
    }
    return columns;
}

int columnCalled(const NumberTable& table, std::string_view name, const TextKey& key) {
    if (const double index = numberIn(name).value_or(-1);
        isWholeNumber(name) && index < table.columns())
        return static_cast<int>(index);
    for (int column = 0; column < std::ssize(table.names); ++column) {
        if (inLowerCase(table.names[column]) == inLowerCase(name)) return column;
    }
    refuseSetting(key, "{}: there is no column \"{}\"; give a name, or a number from 0 to {}.{}",
                  key.key, name, table.columns() - 1, suggestion(name, table.names));
}

bool isNameOfLabel(std::string_view name) {
    return isAnyOf(name, {"label", "labels", "class", "target", "digit", "category", "y"});
}

void offerToDrop(int column, const Settings& settings, FileFindings& found) {
    if (found.columns.empty()) return;
    const std::string& dropped = settings[kDataDrop];
    const Choice& choice = found.columns[column];
    found.answers.push_back({fmt::format("Drop “{:.40}”", choice.label), kDataDrop.key,
                             dropped + (dropped.empty() ? "" : ", ") + choice.value});
}

std::string columnInWords(const NumberTable& table, int column) {
    const bool named = !table.names.empty() && !table.names[column].empty();
    return fmt::format("column {}{}", column + 1,
                       named ? fmt::format(" ({:.40})", table.names[column]) : "");
}

double correlationOfColumns(const NumberTable& table, int first, int second) {
    double count = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumYy = 0;
    double sumXy = 0;
    forSpreadRows(table, [&](int row) {
        const double x = table.at(row, first);
        const double y = table.at(row, second);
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
