#include "formats/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace tempera {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
    std::error_code ignored;
    // A link stays a link: it is the file behind it that is replaced.
    if (fs::is_symlink(path, ignored) && fs::exists(path, ignored)) {
        path_ = fs::canonical(path, ignored);
    }
    const fs::file_status earlier = fs::status(path_, ignored);
    if (fs::exists(earlier) && !fs::is_regular_file(earlier)) fail("that is not a plain file");
    if (fs::exists(earlier) && access(path_.c_str(), W_OK) != 0) failWithErrno();

    static std::atomic<int> drafts = 0;
    draft_ = path_.parent_path() /
             fmt::format(".{:.100}.{}-{}.part", path_.filename().string(), getpid(), drafts++);
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) failWithErrno();
    if (fs::exists(earlier)) fs::permissions(draft_, earlier.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
    close(descriptor_);
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) failWithErrno();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void AtomicFile::commit() {
    if (fsync(descriptor_) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) failWithErrno();
}

void AtomicFile::fail(std::string_view cause) const {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}. Choose another place", path_.string(), cause));
}

void AtomicFile::failWithErrno() const {
    fail(std::generic_category().message(errno));
}

void writeFile(const fs::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace tempera
