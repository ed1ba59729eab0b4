#include "data/guesses/column_units.h"

#include <algorithm>
#include <set>

#include "system/input_error.h"

namespace tempera {

const Key<bool> kDataPerColumn(
    {.key = "data.per_column",
     .label = "Cut each column",
     .fallback = false,
     .help = "For binary units: each word of a column gets one, and a number is on above the "
             "median of its column. The shape, the order and the range then do not apply."});

namespace {

float cutOf(std::vector<float> values) {
    std::ranges::sort(values);
    // If most rows have the largest value, the cut goes just below it.
    const auto belowLargest = std::ranges::lower_bound(values, values.back()) - values.begin();
    const auto place = std::min((std::ssize(values) - 1) / 2, belowLargest - 1);
    return values[std::max<std::ptrdiff_t>(0, place)];
}

}  // namespace

std::vector<Encoding::Unit> unitsByColumn(const NumberTable& training, std::span<const int> columns,
                                          std::span<const int> rows) {
    std::vector<Encoding::Unit> units;
    for (int feature = 0; feature < std::ssize(columns); ++feature) {
        const int column = columns[feature];
        std::vector<float> values(rows.size());
        std::ranges::transform(rows, values.begin(),
                               [&](int row) { return training.at(row, column); });
        if (training.words.contains(column)) {
            std::set<std::string> words;
            for (const float index : values) words.insert(training.wordFor(column, index));
            if (words.size() == 2) words.erase(words.begin());
            for (const std::string& word : words)
                units.push_back({.feature = feature, .word = word});
        } else if (std::ranges::all_of(values,
                                       [](float value) { return value == 0 || value == 1; })) {
            units.push_back({.feature = feature, .isBit = true});
        } else {
            units.push_back({.feature = feature, .lastOff = cutOf(std::move(values))});
        }
        if (std::ssize(units) > NumberTable::kMostFeatures)
            refuse("its columns make over 65,536 units, the limit");
    }
    return units;
}

}  // namespace tempera
