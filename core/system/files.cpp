#include "system/files.h"

#include <zlib.h>

#include <cerrno>
#include <system_error>

#include "system/input_error.h"
#include "system/paths.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {

FileReader::FileReader(std::filesystem::path path)
    : path_(std::move(path)), file_(nullptr, gzclose) {
    if (isFolder(path_)) refuse("{} is a folder, where a file is needed", asText(path_));
#ifdef _WIN32
    file_.reset(gzopen_w(path_.c_str(), "rb"));
#else
    file_.reset(gzopen(path_.c_str(), "rbe"));
#endif
    if (!file_) {
        refuse("cannot read {}: {}", asText(path_), std::generic_category().message(errno));
    }
    gzbuffer(file_.get(), 1U << 17U);
}

std::size_t FileReader::read(std::span<std::uint8_t> buffer) {
    const std::size_t count = gzfread(buffer.data(), 1, buffer.size(), file_.get());
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) {
        refuse("cannot read {}: {}", asText(path_), std::generic_category().message(errno));
    }
    if (status != Z_OK) {
        refuse("{} is {}; copy or download it again", asText(path_),
               status == Z_BUF_ERROR ? "cut short: its gzip data ends early"
                                     : "damaged: its gzip data is not valid");
    }
    reportProgress(count);
    return count;
}

std::string FileReader::readUpTo(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(read({reinterpret_cast<std::uint8_t*>(bytes.data()), count}));
    return bytes;
}

bool FileReader::isGzipped() const {
    return gzdirect(file_.get()) == 0;
}

void FileReader::reportProgress(std::size_t newBytes) {
    constexpr std::int64_t kMegabyte = 1'000'000;
    unreportedBytes_ += newBytes;
    if (unreportedBytes_ < kMegabyte) return;
    unreportedBytes_ = 0;
    std::error_code unknown;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path_, unknown));
    if (!unknown && size >= kMegabyte)
        ReadingWatch::report({gzoffset(file_.get()) / kMegabyte, size / kMegabyte, "megabyte"});
}

std::string readFile(const std::filesystem::path& path, std::size_t limit) {
    FileReader reader(path);
    std::string content;
    for (std::string chunk; !(chunk = reader.readUpTo(1U << 14U)).empty();) {
        content += chunk;
        if (content.size() > limit) {
            refuse("{} is larger than {}, the limit for such a file", asText(path),
                   inBytes(static_cast<double>(limit)));
        }
    }
    return content;
}

std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t previous) {
    if (bytes.empty()) return previous;
    return static_cast<std::uint32_t>(
        crc32_z(previous, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace tempera
