#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>

#include "data/file_findings.h"
#include "formats/arrays/raw_array.h"
#include "formats/tables/number_table.h"
#include "formats/tables/text_table.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataArray;
extern const TextKey kDataTest;
extern const Key<Header> kDataHeader;
extern const Key<ExampleAxis> kDataExampleAxis;

struct FilePart {
    std::string origin;  // For messages: the file, and the array in it.
    NumberTable table;
    std::optional<NumberTable> labels;  // If they are kept apart: one column, or one-hot.
};

// By role: training, which is always there, validation and test.
using FileParts = std::map<std::string, FilePart>;

// The tables or arrays of a file, of its sibling for testing, or of a folder. Throws InputError.
FileParts readFileParts(const Settings& settings, FileFindings& found, const std::stop_token& stop);

// The files whose names are a training file's, with "test" or "valid" for "train".
std::map<std::string, std::filesystem::path> siblingsOf(const std::filesystem::path& file);

// Judges by the start of a file.
bool looksLikeData(const std::filesystem::path& file);

}  // namespace tempera
