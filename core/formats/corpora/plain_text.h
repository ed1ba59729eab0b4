#pragma once

#include <filesystem>
#include <stop_token>

#include "formats/corpora/corpus.h"

// Corpora that come as running text. Failures are InputErrors.
namespace tempera {

Corpus readDocumentPerLine(const std::filesystem::path& path, const std::stop_token& stop);
Corpus readDocumentPerFile(const std::vector<std::filesystem::path>& files,
                           const std::stop_token& stop);

WordSet wordsInFile(const std::filesystem::path& path);

}  // namespace tempera
