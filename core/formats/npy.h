#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "formats/array.h"

// NumPy's format for one array.
namespace tempera {

// What precedes the bytes of an array that has this one's element type and the given shape.
std::string npyHeader(const Array& like, const Array::Shape& shape);

// `read` fills its buffer with the next of the file's `size` bytes. The header is checked against
// that size before anything is allocated. Either byte order and either memory order is read.
// Throws InputError.
Array readNpy(std::uint64_t size, const std::function<void(std::span<std::byte>)>& read);

}  // namespace tempera
