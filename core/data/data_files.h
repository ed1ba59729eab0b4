#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "data/file_findings.h"
#include "formats/tables/number_table.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataArray;
extern const TextKey kDataTest;

struct FilePart {
    std::string origin;  // For messages: the file, and the array in it.
    NumberTable table;
    std::optional<NumberTable> labels;  // If they are kept apart: one column, or one-hot.
};

// By role: training, which is always there, validation and test.
using FileParts = std::map<std::string, FilePart>;

// The tables or arrays of a file, of its sibling for testing, or of a folder. Throws InputError.
FileParts readFileParts(const Settings& settings, FileFindings& found, const std::stop_token& stop);

// Judges by the start of a file, or by what a folder holds.
bool looksLikeData(const std::filesystem::path& path);

}  // namespace tempera
