#pragma once

#include <filesystem>

#include "formats/arrays/raw_array.h"

// Binary files of arrays, told by their content, gzipped or not. Failures are InputErrors that
// leave naming the file to the caller.
namespace tempera {

enum class ArrayFormat : std::uint8_t { None, Npy, Npz, Matlab, Hdf5 };

ArrayFormat arrayFormatOf(const std::filesystem::path& path);

// A lone .npy has one, with no name.
std::vector<ArrayEntry> arraysIn(const std::filesystem::path& path, const std::stop_token& stop);

// For libraries that want a file of their own: a gzipped one is unpacked to a temporary file.
class Unpacked {
public:
    explicit Unpacked(std::filesystem::path path, const std::stop_token& stop = {});
    ~Unpacked();
    Unpacked(const Unpacked&) = delete;
    Unpacked& operator=(const Unpacked&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    bool isTemporary_ = false;
};

}  // namespace tempera
