#pragma once

#include <functional>
#include <stop_token>

#include "formats/tables/number_table.h"

namespace tempera {

// The bytes of an array, as some file holds them.
struct RawArray {
    char kind = 'f';  // As in NumPy: b, i, u or f.
    int width = 8;    // Of an element, in bytes.
    bool bigEndian = false;
    bool columnMajor = false;
    std::vector<std::int64_t> shape;

    bool isPlain() const;
    double bytes() const;
    double elementAt(const std::byte* place) const;
    void checkSize() const;  // As a table.
    // The first axis gives the rows, unless the last one plainly counts images.
    NumberTable toTable(std::span<const std::byte> data, const std::stop_token& stop) const;
};

// The numeric arrays of a file, by name. Each is read only when it is asked for.
struct ArrayEntry {
    std::string name;
    std::vector<std::int64_t> shape;
    std::function<NumberTable()> read;
};

}  // namespace tempera
