#include "formats/corpora/corpus_file.h"
#include "harness.h"
#include "kinds/gibbs/targets/gaussian/sparse_gaussian.h"

// The files of targets: corpora, and Matrix Market.
namespace tempera::fuzz {

std::vector<std::string> seeds() {
    return {"2 0:1 3:2\n0\n1 1:4\n", "2\n3\n2\n1 2 1\n2 3 5\n",
            "The caf\xE9 sells milk.\n\n\xC3\x98l too\n",
            "%%MatrixMarket matrix coordinate real symmetric\n% a\n2 2 3\n1 1 2\n2 1 -1\n2 2 2\n",
            "%%MatrixMarket matrix array integer general\n2 2\n2\n1\n1\n2\n"};
}

void read(std::string_view bytes) {
    // A long number may rightly ask for a gigabyte.
    for (std::size_t digits = 0; const char letter : bytes) {
        digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
        if (digits > 4 && digits < 10) return;
    }
    const std::filesystem::path file = fileOf("target", bytes);
    if (startsAsMatrixMarket(file)) {
        for (const auto& [row, variance] : SparseGaussian(readMatrixMarket(file), {}).variances)
            require(variance > 0, "a variance is positive");
        return;
    }
    const Corpus corpus = readCorpus(file, {}, {"the"});
    require(std::ranges::max(corpus.documents.words) < corpus.vocabulary.size(),
            "every word is in the vocabulary");
    require(std::ranges::adjacent_find(corpus.documents.starts) == corpus.documents.starts.end(),
            "no document is empty");
}

}  // namespace tempera::fuzz
