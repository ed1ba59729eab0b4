#include "system/paths.h"

#include <QByteArray>

#include <algorithm>
#include <string>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace tempera {
namespace {

namespace fs = std::filesystem;

fs::file_type typeOf(const fs::path& path) {
    std::error_code ignored;
    return fs::status(path, ignored).type();
}

std::vector<fs::path> entriesIn(const fs::path& folder, fs::file_type type) {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (typeOf(entry) == type && !name.starts_with('.') && name != "__MACOSX")
            found.push_back(folder / name);
    }
    std::ranges::sort(found);
    return found;
}

// Qt tells this only once there is an application object, and most commands have none.
fs::path programFile() {
    std::error_code ignored;
#ifdef __APPLE__
    std::string link(4096, '\0');
    auto size = static_cast<std::uint32_t>(link.size());
    _NSGetExecutablePath(link.data(), &size);
    return fs::canonical(link.c_str(), ignored);
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace

bool isAbsent(const fs::path& path) {
    return typeOf(path) == fs::file_type::not_found;
}

bool isFolder(const fs::path& path) {
    return typeOf(path) == fs::file_type::directory;
}

bool isFile(const fs::path& path) {
    return typeOf(path) == fs::file_type::regular;
}

std::vector<fs::path> filesIn(const fs::path& folder) {
    return entriesIn(folder, fs::file_type::regular);
}

std::vector<fs::path> foldersIn(const fs::path& folder) {
    return entriesIn(folder, fs::file_type::directory);
}

fs::path resourceFolder() {
    fs::path chosen = qgetenv("TEMPERA_RESOURCES").toStdString();
    if (!chosen.empty()) return chosen;
    return programFile().parent_path().parent_path() / "share" / "tempera";
}

}  // namespace tempera
