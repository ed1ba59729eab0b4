#pragma once

#include "formats/corpora/corpus.h"

namespace tempera {

inline constexpr int kCorpusSide = 5;

// The words are the cells of a 5x5 grid, and the ten topics are its rows and columns. Each of 500
// documents has 100 tokens, and mixes the topics by a flat Dirichlet draw.
Corpus rowsAndColumnsCorpus();

struct SplitCorpus {
    Documents training;
    Documents heldOut;  // Other tokens of the same documents.
    std::vector<std::string> vocabulary;
};

// The same tokens are held out whatever a run's seed, so that perplexities can be compared.
SplitCorpus holdOut(const Corpus& corpus, double share);

}  // namespace tempera
