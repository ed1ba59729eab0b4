#pragma once

#include <cstdint>
#include <filesystem>

namespace tempera {

enum class FileFormat : std::uint8_t { Other, Npy, Zip, Matlab, Hdf5 };

// By the signature at its start, gzipped or not. Throws InputError if it cannot be read, or is of a
// format that is known and not read.
FileFormat fileFormatOf(const std::filesystem::path& path);

}  // namespace tempera
