#pragma once

#include <stop_token>

#include "formats/corpora/corpus.h"
#include "settings/key.h"

// The keys that say which documents a topic model learns from.
namespace tempera {

extern const TextKey kCorpus;

Keys corpusKeys();
extern const Key<double> kHeldOutShare;

bool hasBuiltInCorpus(const Settings& settings);
Corpus corpusOf(const Settings& settings, const std::stop_token& stop);  // Throws InputError.

}  // namespace tempera
