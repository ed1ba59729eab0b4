#pragma once

#include <filesystem>
#include <optional>

#include "formats/arrays/raw_array.h"
#include "system/temporary_folder.h"

// Binary files of arrays, told by their content, gzipped or not. Failures are InputErrors that
// leave naming the file to the caller.
namespace tempera {

// A lone .npy has one, with no name.
std::vector<ArrayEntry> arraysIn(const std::filesystem::path& path, const std::stop_token& stop);

// For libraries that want a file of their own: a gzipped one is unpacked to a temporary file.
class Unpacked {
public:
    explicit Unpacked(std::filesystem::path path, const std::stop_token& stop = {});

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    std::optional<TemporaryFolder> folder_;
};

}  // namespace tempera
