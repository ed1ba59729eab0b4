#include "data/guesses/column_units.h"

#include <fmt/format.h>

#include <algorithm>

#include "system/input_error.h"

namespace tempera {

const Key<bool> kDataPerColumn(
    {.key = "data.per_column",
     .label = "Units by column",
     .fallback = false,
     .help = "For surveys: each word of a column gets a unit, and a number is on above the "
             "median of its column. The shape, the order and the range then do not apply."});

namespace {

const std::string& wordAt(const NumberTable& table, int column, float index) {
    return table.words.at(column).at(static_cast<std::size_t>(index));
}

}  // namespace

ColumnUnits::ColumnUnits(const NumberTable& training, std::span<const int> columns,
                         std::span<const int> rows) {
    for (std::size_t feature = 0; feature < columns.size(); ++feature) {
        const int column = columns[feature];
        const bool isNamed = !training.names.empty() && !training.names[column].empty();
        const std::string name =
            isNamed ? training.names[column] : fmt::format("column {}", column + 1);
        std::vector<float> values(rows.size());
        std::ranges::transform(rows, values.begin(),
                               [&](int row) { return training.at(row, column); });
        if (training.words.contains(column)) {
            std::set<std::string> words;
            for (const float index : values) words.insert(wordAt(training, column, index));
            addWords(feature, name, std::move(words));
        } else {
            addNumbers(feature, name, std::move(values));
        }
        if (size() > NumberTable::kMostFeatures)
            refuse("its columns make over 65,536 units, the limit");
    }
}

void ColumnUnits::addWords(std::size_t feature, const std::string& name,
                           std::set<std::string> words) {
    if (words.size() == 2) words.erase(words.begin());
    for (const std::string& word : words) {
        units_.push_back({.feature = feature, .word = word});
        names_.push_back(fmt::format("{}: {}", name, word));
    }
}

void ColumnUnits::addNumbers(std::size_t feature, const std::string& name,
                             std::vector<float> values) {
    if (std::ranges::all_of(values, [](float value) { return value == 0 || value == 1; })) {
        units_.push_back({.feature = feature});
        names_.push_back(name);
        return;
    }
    std::ranges::sort(values);
    // If most rows have the largest value, the cut goes just below it.
    const auto belowLargest = std::ranges::lower_bound(values, values.back()) - values.begin();
    const auto place = std::min((std::ssize(values) - 1) / 2, belowLargest - 1);
    const float lastOff = values[std::max<std::ptrdiff_t>(0, place)];
    units_.push_back({.feature = feature, .lastOff = lastOff});
    names_.push_back(fmt::format("{} > {}", name, lastOff));
}

void ColumnUnits::read(const NumberTable& table, std::span<const int> columns,
                       std::span<const float> row, std::span<float> units) const {
    std::ranges::transform(units_, units.begin(), [&](const Unit& unit) {
        const int column = columns[unit.feature];
        const bool isOn = unit.word.empty() ? row[column] > unit.lastOff
                                            : wordAt(table, column, row[column]) == unit.word;
        return isOn ? 1.F : 0.F;
    });
}

}  // namespace tempera
