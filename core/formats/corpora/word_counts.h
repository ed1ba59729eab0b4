#pragma once

#include <filesystem>
#include <stop_token>

#include "formats/corpora/corpus.h"

// Corpora that come as counts of words. Failures are InputErrors.
namespace tempera {

bool looksLikeLdaC(const std::filesystem::path& path);
bool looksLikeUci(const std::filesystem::path& path);

// With no vocabulary, words are named by their numbers.
Corpus readLdaC(const std::filesystem::path& path, std::vector<std::string> vocabulary,
                const std::stop_token& stop);
Corpus readUci(const std::filesystem::path& path, std::vector<std::string> vocabulary,
               const std::stop_token& stop);

std::vector<std::string> readVocabulary(const std::filesystem::path& path);

}  // namespace tempera
