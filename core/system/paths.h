#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What is where. Links are followed, and nothing here throws.
namespace tempera {

// Between a path and UTF-8. A path's own conversions would use a code page on Windows.
std::string asText(const std::filesystem::path& path);
std::filesystem::path asPath(std::string_view text);

// The last part, even with a slash after it.
std::string fileNameOf(const std::filesystem::path& path);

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
