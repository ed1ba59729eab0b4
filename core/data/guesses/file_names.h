#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tempera {

// Sorted, and without the hidden ones.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder);
std::vector<std::filesystem::path> foldersIn(const std::filesystem::path& folder);

// The set that the name of a file or array speaks of: test, validation, or else training.
std::string roleOf(std::string_view name);

}  // namespace tempera
