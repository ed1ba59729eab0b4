#pragma once

#include <unordered_map>

#include "data/encoding.h"
#include "formats/tables/number_table.h"

namespace tempera {

// Turns the values of a row into the levels of units: from 0 to 1, or for Gaussian ones in standard
// deviations. A value is a number, or the code of a word. NaN is a blank, on both sides.
class Encoder {
public:
    static constexpr float kUnknown = -1;

    explicit Encoder(Encoding encoding);

    const Encoding& encoding() const { return encoding_; }
    bool wantsWords(int feature) const { return !codes_[feature].empty(); }
    float codeOf(int feature, const std::string& word) const;

    // Returns a feature whose value is none of its category's, if there is one.
    std::optional<int> encode(std::span<const float> values, std::span<float> levels) const;
    // What follows such a value in a message.
    std::string aboutUnknown(int feature) const;

private:
    Encoding encoding_;
    std::vector<std::unordered_map<std::string, float>> codes_;  // For each feature.
    std::vector<std::vector<float>> numbers_;                    // For each category.
};

// The rows of one table, encoded. Both must outlive it.
class EncodedTable {
public:
    // `columns` are the places of the features in the table.
    EncodedTable(const Encoder& encoder, const NumberTable& table, std::vector<int> columns);

    // Throws InputError, which names the column but not the row.
    void read(int row, std::span<float> levels);
    std::span<const float> values() const { return values_; }  // Of the last row.

private:
    const Encoder* encoder_;
    const NumberTable* table_;
    std::vector<int> columns_;
    std::map<int, std::vector<float>> codes_;  // By feature, of each of the table's words.
    std::vector<float> row_;
    std::vector<float> values_;
};

}  // namespace tempera
