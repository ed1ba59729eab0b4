#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

struct gzFile_s;

namespace tempera {

// Reads a file from start to end, unpacking it if it is gzipped. Failures are InputErrors.
class FileReader {
public:
    explicit FileReader(std::filesystem::path path);

    // Fills `buffer`, or as much of it as the file still holds, and returns that count.
    std::size_t read(std::span<std::uint8_t> buffer);
    std::string readUpTo(std::size_t count);

    bool isGzipped() const;
    const std::filesystem::path& path() const { return path_; }

private:
    void reportProgress(std::size_t newBytes);

    std::filesystem::path path_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    std::size_t unreportedBytes_ = 0;
};

// Refuses a file of more than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::size_t limit);

// CRC-32.
std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t previous = 0);

}  // namespace tempera
