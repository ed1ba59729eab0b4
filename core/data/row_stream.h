#pragma once

#include <functional>
#include <stop_token>

#include "data/encoding.h"
#include "numeric/matrix.h"

// A file's rows, a block at a time, as the levels of a model's units. Text tables, alignments, IDX
// and .npy files stored row by row need no more memory than a block; others are read whole.
namespace tempera {

struct RowBlock {
    static constexpr int kMostRows = 256;

    Matrix values;  // Of the features, as an Encoder takes them.
    Matrix levels;  // NaN where a value is missing.
    std::int64_t first = 0;
};

struct RowReading {
    Settings settings;  // The keys under [data].
    Encoding encoding;
    bool guessesRange = false;  // Of a plain encoding, from the first rows.
    bool allowsBlanks = false;
};

// `begin` gets the encoding as it is applied, before the first block. Throws InputError.
void streamRows(RowReading reading, FileFindings& found, const std::stop_token& stop,
                const std::function<void(const Encoding&)>& begin,
                const std::function<void(const RowBlock&)>& take);

}  // namespace tempera
