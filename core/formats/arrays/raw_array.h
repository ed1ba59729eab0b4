#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "formats/tables/number_table.h"

namespace tempera {

// Of an array of three axes or more, the one that counts the examples.
enum class ExampleAxis : std::uint8_t { Auto, First, Last };

// The bytes of an array, as some file holds them.
struct RawArray {
    char kind = 'f';  // As in NumPy: b, i, u or f; or S or U, for text.
    int width = 8;    // Of an element, in bytes.
    bool bigEndian = false;
    bool columnMajor = false;
    std::vector<std::int64_t> shape;

    bool isPlain() const;
    bool isText() const { return kind == 'S' || kind == 'U'; }
    double bytes() const;
    double elementAt(const std::byte* place) const;
    std::vector<double> toNumbers(std::span<const std::byte> data) const;  // Last index fastest.
    void checkSize(ExampleAxis axis) const;                                // As a table.
    NumberTable toTable(std::span<const std::byte> data, ExampleAxis axis,
                        const std::stop_token& stop) const;
};

// The numeric arrays of a file, by name. Each is read only when it is asked for.
struct ArrayEntry {
    std::string name;
    std::vector<std::int64_t> shape;
    std::function<NumberTable(ExampleAxis)> read;
};

}  // namespace tempera
