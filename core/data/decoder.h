#pragma once

#include <memory>
#include <set>

#include "data/encoding.h"
#include "formats/tables/text_cells.h"

namespace tempera {

// Turns the levels of units back into the data's own terms. Its columns are the features, in their
// order; but a column that was cut gives one of 0 and 1 for each of its units.
class Decoder {
public:
    struct Column {
        std::string name;
        int feature = 0;
        Range units;
        std::vector<std::string> words;  // If there are any, a value is an index into them.
        std::vector<float> numbers;      // What each of a category's values stands for.
        double offset = 0;               // Otherwise the value is offset + factor * level.
        double factor = 1;
        bool isReal = false;
        bool isRounded = false;  // To a whole number.
        bool isCut = false;
        std::optional<TruthWords> truths;  // What a table that is written says for 0 and 1.
    };

    explicit Decoder(const Encoding& encoding);
    // Of a summary's encoding, or else a plain one. It is quick if that was the last one asked for.
    static std::shared_ptr<const Decoder> of(const DataSummary& data);

    const std::vector<Column>& columns() const { return columns_; }
    // Values are whole numbers, or yes and no, where the data was; but means are plain numbers.
    std::vector<Column> columnsToWrite(bool areMeans) const;
    bool isAlignment() const { return isAlignment_; }

    // Of a category's probabilities, it takes the largest.
    static float valueOf(const Column& column, std::span<const float> levels);
    static std::string textOf(const Column& column, float value, int digits);
    // From 0 to 1, for drawing: a grey level, the place among a category's values, or the place
    // between -2.5 and 2.5 standard deviations.
    float shadeOf(const Column& column, std::span<const float> levels) const;
    // Of an image, in the order of the units: its grey levels, and the other way.
    void greyOf(std::span<const float> levels, std::span<float> grey) const;
    void levelsOfGrey(std::span<const float> grey, std::span<float> levels) const;

private:
    std::vector<Column> columns_;
    std::set<int> wholeFeatures_;
    std::optional<GreyScale> scale_;
    bool isAlignment_;
};

}  // namespace tempera
