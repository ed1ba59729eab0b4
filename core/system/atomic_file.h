#pragma once

#include <filesystem>
#include <string_view>

namespace tempera {

// Writes a new file beside `path`, and puts it in that place only once it is whole and on the disk.
// Until then, and after any failure, an earlier file there is untouched. Failures are
// std::runtime_errors that name the file and the cause.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    // The unfinished file, for a library or program that does the writing itself.
    const std::filesystem::path& draft() const { return draft_; }

    void write(std::string_view bytes);
    void commit();

    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[noreturn]] void failWithErrno() const;

    std::filesystem::path path_;
    std::filesystem::path draft_;
    int descriptor_ = -1;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

// With the folders above it, unless it is there already.
void makeFolder(const std::filesystem::path& path);

}  // namespace tempera
