#include "data/guesses/column_types.h"

#include <cmath>
#include <set>

#include "data/guesses/column_roles.h"
#include "data/guesses/column_units.h"
#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "data/sources.h"
#include "formats/tables/text_cells.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {

const Key<VisibleUnits> kVisibleUnits(
    {.key = "model.visible",
     .label = "Visible units",
     .fallback = "auto",
     .choices = {{"auto", "Automatic"},
                 {"binary", "Binary"},
                 {"categorical", "Categorical"},
                 {"gaussian", "Gaussian"},
                 {"by-column", "By column"}},
     .help = "Bits, one of a few values, real numbers, or a type for each column. Automatic means "
             "binary wherever the data can be read so, categorical for sequences, and otherwise "
             "by column.",
     .common = true,
     .applies = [](const Settings& settings) {
         return !isGenerated(settings) && settings[kDataSource] != "none";
     }});

const TextKey kDataTypes(
    {.key = "data.types",
     .label = "Column types",
     .fallback = "",
     .help = "With units by column, types in place of the proposed ones, such as \"age: gaussian, "
             "grade: categorical, 7: binary\". A column is a name, or a number from 0."});

namespace {

constexpr std::size_t kMostLevels = 256;

// The different values of a feature, in order; but only a few more than the limit.
struct Levels {
    std::set<float> numbers;
    std::set<std::string> words;

    std::size_t size() const { return numbers.size() + words.size(); }
};

Levels levelsOfFeature(std::span<const TableInUse> sets, int feature) {
    Levels levels;
    for (const auto& [table, columns, rows] : sets) {
        const int column = columns[feature];
        std::set<float> values;
        for (auto row = rows.begin(); row != rows.end() && values.size() <= kMostLevels; ++row)
            values.insert(table->at(*row, column));
        if (!table->words.contains(column)) {
            levels.numbers.merge(values);
        } else if (table->isAlignment) {
            levels.words.insert(table->words.at(column).begin(), table->words.at(column).end());
        } else {
            for (const float value : values) levels.words.insert(table->wordFor(column, value));
        }
    }
    return levels;
}

// A few whole numbers that come again and again are answers to choose from.
VisibleUnits proposedType(const Levels& levels, std::size_t rows) {
    constexpr std::size_t kMostAnswers = 10;
    if (levels.size() <= 2) return VisibleUnits::Binary;
    const bool areAnswers =
        levels.size() <= kMostAnswers && 2 * levels.size() <= rows &&
        std::ranges::all_of(levels.numbers, [](float value) { return value == std::floor(value); });
    return areAnswers || !levels.words.empty() ? VisibleUnits::Categorical : VisibleUnits::Gaussian;
}

std::map<int, VisibleUnits> typedColumns(const NumberTable& table, const std::string& list) {
    std::map<int, VisibleUnits> types;
    for (const std::string& entry : splitAt(list, ',')) {
        if (withoutBlanks(entry).empty()) continue;
        const std::size_t colon = entry.find_last_of(":=");
        const std::string type =
            colon == std::string::npos ? "" : inLowerCase(withoutBlanks(entry.substr(colon + 1)));
        if (!isAnyOf(type, {"binary", "categorical", "gaussian"})) {
            refuseSetting(kDataTypes,
                          "data.types: write \"{:.40}\" as a column, a colon, and binary, "
                          "categorical or gaussian",
                          withoutBlanks(entry));
        }
        types[columnCalled(table, withoutBlanks(entry.substr(0, colon)), kDataTypes)] =
            kVisibleUnits.decoded(type);
    }
    return types;
}

UnitLayout::Standardisation standardisationOf(const TableInUse& training, int feature) {
    const int column = training.columns[feature];
    const double first = training.table->at(training.rows[0], column);
    const auto count = static_cast<double>(training.rows.size());
    double sum = 0;
    double squares = 0;
    for (const int row : training.rows) {
        const double value = training.table->at(row, column) - first;
        sum += value;
        squares += value * value;
    }
    return {first + sum / count, std::sqrt(std::max(0.0, squares - sum * sum / count) / count)};
}

class TypeFitter {
public:
    TypeFitter(std::span<const TableInUse> sets, const Settings& settings, Encoding& encoding,
               FileFindings& found)
        : sets_(sets), settings_(&settings), encoding_(&encoding), found_(&found) {}

    // Pixels share one standard deviation, so that a blank corner is no trouble.
    bool fitImages() {
        const TableInUse& training = sets_[0];
        const auto holdsWords = [&](int column) { return training.table->words.contains(column); };
        if (std::ranges::any_of(training.columns, holdsWords)) return false;
        std::vector<int> drawn(training.columns.begin(), training.columns.end());
        encoding_->shape = arrangeAsImages(*training.table, drawn, *settings_, *found_);
        if (encoding_->shape.rows == 1) return false;
        double variance = 0;
        for (const int column : drawn) {
            const auto feature = static_cast<int>(
                std::ranges::lower_bound(training.columns, column) - training.columns.begin());
            encoding_->measures.push_back({feature, standardisationOf(training, feature)});
            variance +=
                std::pow(encoding_->measures.back().by.sd, 2) / static_cast<double>(drawn.size());
        }
        if (variance == 0) refuse("its images are all the same, so Gaussian units have no density");
        for (Encoding::Measure& measure : encoding_->measures) measure.by.sd = std::sqrt(variance);
        const auto spans = spansOf(*training.table, training.columns, training.rows);
        encoding_->scale = GreyScale{std::ranges::min(spans, {}, &GreyScale::off).off,
                                     std::ranges::max(spans, {}, &GreyScale::on).on};
        return true;
    }

    void fitColumns(VisibleUnits choice) {
        const TableInUse& training = sets_[0];
        const bool isByColumn = choice == VisibleUnits::ByColumn;
        const auto typed =
            typedColumns(*training.table, isByColumn ? (*settings_)[kDataTypes] : "");
        for (int feature = 0; feature < std::ssize(training.columns); ++feature) {
            const int column = training.columns[feature];
            const Levels levels = levelsOfFeature(sets_, feature);
            VisibleUnits type = isByColumn ? proposedType(levels, training.rows.size()) : choice;
            if (typed.contains(column)) type = typed.at(column);
            if (isByColumn) found_->types[column] = toText(kVisibleUnits.encoded(type));
            if (type == VisibleUnits::Gaussian) {
                addMeasure(feature, levels);
            } else if (type == VisibleUnits::Binary && levels.size() > 2) {
                addCuts(feature);
            } else {
                addCategory(feature, levels, type == VisibleUnits::Binary);
            }
        }
        std::ranges::sort(encoding_->categories, {}, [](const Encoding::Category& category) {
            return std::pair(!category.isBit, category.feature);
        });
        if (encoding_->unitCount() > NumberTable::kMostFeatures)
            refuse("its columns make over 65,536 units, the limit");
        encoding_->shape = {1, encoding_->unitCount()};
    }

private:
    [[noreturn]] void refuseColumn(int feature, std::string_view fault) const {
        const int column = sets_[0].columns[feature];
        found_->question = "Should that column be left out?";
        offerToDrop(column, *settings_, *found_);
        if ((*settings_)[kVisibleUnits] != VisibleUnits::ByColumn && found_->types.empty())
            found_->answers.push_back(
                {"Give each column its own type", kVisibleUnits.key, "by-column"});
        refuseSetting(kDataDrop,
                      "{} {}; name it in data.drop, or give it another type with model.visible = "
                      "by-column and data.types",
                      columnInWords(*sets_[0].table, column), fault);
    }

    void addMeasure(int feature, const Levels& levels) {
        if (!levels.words.empty()) refuseColumn(feature, "holds words, which no Gaussian unit can");
        const UnitLayout::Standardisation by = standardisationOf(sets_[0], feature);
        if (by.sd == 0)
            refuseColumn(feature,
                         "is constant in the training set, so a Gaussian unit has no density");
        const TableInUse& training = sets_[0];
        const auto isWholeIn = [&](int row) {
            return std::fmod(training.table->at(row, training.columns[feature]), 1.F) == 0;
        };
        encoding_->measures.push_back({feature, by, std::ranges::all_of(training.rows, isWholeIn)});
    }

    void addCuts(int feature) {
        const TableInUse& training = sets_[0];
        for (Encoding::Unit unit :
             unitsByColumn(*training.table, training.columns.subspan(feature, 1), training.rows)) {
            unit.feature = feature;
            encoding_->units.push_back(unit);
        }
    }

    void addCategory(int feature, Levels levels, bool isBinary) {
        if (levels.size() > kMostLevels) {
            refuseColumn(feature, fmt::format("has over {} different values, the limit of a "
                                              "categorical unit",
                                              kMostLevels));
        }
        constexpr std::size_t kManyLevels = 30;
        if (levels.size() > std::max(kManyLevels, sets_[0].rows.size() / 5)) {
            found_->warn(kDataDrop,
                         fmt::format("There are {} different values in {}, too many to learn from "
                                     "{}. If they are dates or names, leave it out",
                                     levels.size(),
                                     columnInWords(*sets_[0].table, sets_[0].columns[feature]),
                                     counted(std::ssize(sets_[0].rows), "row")));
        }
        // A column of bits may happen to be constant here, and not in the next file.
        if (isBinary && levels.words.empty() &&
            std::ranges::includes(std::array{0.F, 1.F}, levels.numbers))
            levels.numbers = {0, 1};
        Encoding::Category category{feature,
                                    {levels.words.begin(), levels.words.end()},
                                    levels.words.empty(),
                                    isBinary && levels.size() == 2};
        for (const float number : levels.numbers) category.values.push_back(fmt::to_string(number));
        encoding_->categories.push_back(std::move(category));
    }

    std::span<const TableInUse> sets_;
    const Settings* settings_;
    Encoding* encoding_;
    FileFindings* found_;
};

}  // namespace

bool asksForOtherUnits(const Settings& settings) {
    if (const std::optional<Encoding> encoding = encodingIn(settings))
        return !encoding->layout().isBinary();
    return settings[kVisibleUnits] > VisibleUnits::Binary;
}

void fitColumnTypes(std::span<const TableInUse> sets, VisibleUnits choice, const Settings& settings,
                    Encoding& encoding, FileFindings& found) {
    TypeFitter fitter(sets, settings, encoding, found);
    encoding.isAlignment = sets[0].table->isAlignment;
    if (choice != VisibleUnits::Gaussian || !fitter.fitImages()) fitter.fitColumns(choice);
}

bool hasManyValues(const TableInUse& training) {
    constexpr std::size_t kRowsSeen = 2000;
    const TableInUse first{training.table, training.columns,
                           training.rows.first(std::min(kRowsSeen, training.rows.size()))};
    for (int feature = 0; feature < std::ssize(training.columns); ++feature) {
        if (levelsOfFeature({&first, 1}, feature).size() > 2) return true;
    }
    return false;
}

}  // namespace tempera
