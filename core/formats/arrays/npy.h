#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "formats/arrays/array.h"
#include "formats/arrays/raw_array.h"
#include "system/files.h"

// NumPy's format for one array.
namespace tempera {

// What precedes the bytes of an array that has this one's element type and the given shape.
std::string npyHeader(const Array& like, const Array::Shape& shape);

// Fills its buffer with the next bytes of a file.
using ByteSource = std::function<void(std::span<std::byte>)>;
ByteSource bytesOf(FileReader& file);

// These check the header against the file's `size` before anything is allocated, read either byte
// order and either memory order, and throw InputError. The first takes its own bytes off `size`.
RawArray readNpyHeader(std::uint64_t& size, const ByteSource& read);
Array readNpy(std::uint64_t size, const ByteSource& read);
NumberTable readNpyTable(std::uint64_t size, const ByteSource& read, ExampleAxis axis,
                         const std::stop_token& stop);

}  // namespace tempera
