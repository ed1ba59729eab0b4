#pragma once

#include <filesystem>
#include <memory>

namespace tempera {

// A new, private folder, which is removed with all that it holds when the last copy of this goes.
// Throws std::runtime_error.
class TemporaryFolder {
public:
    TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::shared_ptr<const void> owner_;
    std::filesystem::path path_;
};

}  // namespace tempera
