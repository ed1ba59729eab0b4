#pragma once

#include <filesystem>
#include <stop_token>

#include "formats/corpora/corpus.h"

namespace tempera {

// These judge by the start of a file, or by the files of a folder.
bool holdsWordCounts(const std::filesystem::path& path);
bool holdsProse(const std::filesystem::path& path);

// LDA-C, UCI bag-of-words, a document to a line, or a folder of text files, told by content. Counts
// look for their vocabulary beside them, unless one is given. Throws InputError.
Corpus readCorpus(const std::filesystem::path& path, const std::filesystem::path& vocabulary,
                  const WordSet& stopWords, const std::stop_token& stop = {});

}  // namespace tempera
