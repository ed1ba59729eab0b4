#include "system/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <stdexcept>
#include <system_error>

namespace tempera {

namespace fs = std::filesystem;

namespace {

// A process that was killed while it wrote leaves its draft behind.
void removeAbandonedDrafts(const fs::path& folder, const std::string& prefix) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        pid_t writer = 0;
        if (name.starts_with(prefix))
            std::from_chars(name.data() + prefix.size(), name.data() + name.size(), writer);
        if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH) fs::remove(entry, ignored);
    }
}

}  // namespace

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
    const std::string prefix = '.' + path_.filename().string().substr(0, 100) + ".part-";
    draft_ = fs::absolute(path_, ignored).parent_path() /
             fmt::format("{}{}-{}", prefix, getpid(), drafts++);
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) failWithErrno();
    if (fs::exists(earlier)) fs::permissions(draft_, earlier.permissions(), ignored);
    removeAbandonedDrafts(draft_.parent_path(), prefix);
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
    // Whoever wrote the draft may have put a new file under its name.
    if (close(descriptor_) != 0) {
        descriptor_ = -1;
        failWithErrno();
    }
    descriptor_ = open(draft_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0 || fsync(descriptor_) != 0 || rename(draft_.c_str(), path_.c_str()) != 0)
        failWithErrno();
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

void makeFolder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) {
        throw std::runtime_error(
            fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
    }
}

}  // namespace tempera
