#pragma once

#include <filesystem>
#include <vector>

// What is where. Links are followed, and nothing here throws.
namespace tempera {

// Known not to be there, as against not to be reached.
bool isAbsent(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
bool isFile(const std::filesystem::path& path);  // Not a pipe or a device.

// Sorted, and without the hidden ones.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder);
std::vector<std::filesystem::path> foldersIn(const std::filesystem::path& folder);

// Where the presets and data that ship with the program are.
std::filesystem::path resourceFolder();

}  // namespace tempera
