#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

namespace tempera {

// A new file that takes the place of `path` only once it is whole and on the disk. Until then, and
// after any failure, an earlier file there is untouched. Failures are std::runtime_errors that name
// the file and the cause.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    void seek(std::int64_t offset);
    // A temporary path for another program to write to. commit() takes over what it finds there.
    std::filesystem::path draft();
    void commit();

    [[noreturn]] void fail(std::string_view cause) const;

private:
    struct Files;

    void check(bool succeeded) const;

    std::filesystem::path path_;
    std::unique_ptr<Files> files_;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

// With the folders above it, unless it is there already.
void makeFolder(const std::filesystem::path& path);

}  // namespace tempera
