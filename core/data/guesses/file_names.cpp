#include "data/guesses/file_names.h"

#include <algorithm>

#include "formats/tables/text_cells.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entriesIn(const fs::path& folder, fs::file_type type) {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = entry.path().filename();
        if (entry.status(ignored).type() == type && !name.starts_with('.') && name != "__MACOSX")
            found.push_back(entry.path());
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

std::vector<fs::path> filesIn(const fs::path& folder) {
    return entriesIn(folder, fs::file_type::regular);
}

std::vector<fs::path> foldersIn(const fs::path& folder) {
    return entriesIn(folder, fs::file_type::directory);
}

std::string roleOf(std::string_view name) {
    const std::string lower = inLowerCase(name);
    const auto says = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    if (says("train") || lower.ends_with(".tra")) return "training";
    if (says("t10k") || says("test") || lower.ends_with(".tes")) return "test";
    return says("valid") || lower == "val" || lower.ends_with("_val") ? "validation" : "training";
}

}  // namespace tempera
