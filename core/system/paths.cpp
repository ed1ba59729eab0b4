#include "system/paths.h"

#include <QString>

#include <algorithm>
#include <string>

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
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
        const std::string name = fileNameOf(entry);
        if (typeOf(entry) == type && !name.starts_with('.') && name != "__MACOSX")
            found.push_back(folder / entry.path().filename());
    }
    std::ranges::sort(found);
    return found;
}

// Qt tells this only once there is an application object, and most commands have none.
fs::path programFile() {
    std::error_code ignored;
#ifdef _WIN32
    std::wstring file(32'768, L'\0');
    file.resize(GetModuleFileNameW(nullptr, file.data(), static_cast<DWORD>(file.size())));
    return fs::canonical(file, ignored);
#elif defined(__APPLE__)
    std::string link(4096, '\0');
    auto size = static_cast<std::uint32_t>(link.size());
    _NSGetExecutablePath(link.data(), &size);
    return fs::canonical(link.c_str(), ignored);
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace

std::string asText(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

fs::path asPath(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string fileNameOf(const fs::path& path) {
    return asText((path.has_filename() ? path : path.parent_path()).filename());
}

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
    fs::path chosen = qEnvironmentVariable("TEMPERA_RESOURCES").toStdU16String();
    if (!chosen.empty()) return chosen;
    return programFile().parent_path().parent_path() / "share" / "tempera";
}

}  // namespace tempera
