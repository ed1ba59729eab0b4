#pragma once

#include <set>
#include <span>

#include "formats/tables/number_table.h"
#include "settings/key.h"

namespace tempera {

extern const Key<bool> kDataPerColumn;

// Binary units for a table whose columns are of different kinds, as a survey's are. A column of
// words gets a unit for each word, or one for two. A column of numbers is on above its median.
class ColumnUnits {
public:
    // The rows must have no gaps in these columns.
    ColumnUnits(const NumberTable& training, std::span<const int> columns,
                std::span<const int> rows);

    int size() const { return static_cast<int>(units_.size()); }
    const std::vector<std::string>& names() const { return names_; }

    // Gives 0s and 1s. The table may be another, with the same columns in other places, and a word
    // that the training set lacks turns none on.
    void read(const NumberTable& table, std::span<const int> columns, std::span<const float> row,
              std::span<float> units) const;

private:
    struct Unit {
        std::size_t feature = 0;  // An index into the columns.
        std::string word;         // Empty for numbers.
        float lastOff = 0;
    };

    void addWords(std::size_t feature, const std::string& name, std::set<std::string> words);
    void addNumbers(std::size_t feature, const std::string& name, std::vector<float> values);

    std::vector<Unit> units_;
    std::vector<std::string> names_;
};

}  // namespace tempera
