#pragma once

#include <functional>
#include <stop_token>

#include "data/encoding.h"
#include "numeric/matrix.h"

// A file's rows, a block at a time, as the levels of a model's units. Text tables, alignments, IDX
// and .npy files stored row by row need no more memory than a block; others are read whole.
namespace tempera {

// A column of a text table that the model does not use, such as an ID or a label.
struct OtherColumn {
    std::string name;
    int featuresBefore = 0;
};

// What a row of a text table holds that floats cannot.
struct RowText {
    std::vector<std::string> others;   // A cell for each OtherColumn.
    std::vector<std::string> numbers;  // Each feature with all its digits; empty if it has none.
};

struct RowBlock {
    static constexpr int kMostRows = 256;

    Matrix values;  // Of the features, as an Encoder takes them.
    Matrix levels;  // NaN where a value is missing.
    std::int64_t first = 0;
    std::vector<RowText> texts;  // Of each row, if they are kept.
};

struct RowReading {
    Settings settings;  // The keys under [data].
    Encoding encoding;
    bool guessesRange = false;  // Of a plain encoding, from the first rows.
    bool allowsBlanks = false;
    bool keepsText = false;  // With `allowsBlanks`, that of the numbers too.
};

// Gets the encoding as it is applied, before the first block.
using BeginRows = std::function<void(const Encoding&, const std::vector<OtherColumn>&)>;

// Throws InputError.
void streamRows(RowReading reading, FileFindings& found, const std::stop_token& stop,
                const BeginRows& begin, const std::function<void(const RowBlock&)>& take);

}  // namespace tempera
