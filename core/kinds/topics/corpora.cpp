

#include "kinds/topics/corpora.h"

#include <fmt/format.h>

#include <algorithm>

#include "numeric/quick_random.h"

namespace tempera {

Corpus rowsAndColumnsCorpus() {
    constexpr int kDocuments = 500;
    constexpr int kTokensEach = 100;
    Corpus corpus;
    for (int word = 0; word < kCorpusSide * kCorpusSide; ++word)
        corpus.vocabulary.push_back(
            fmt::format("{:c}{}", 'A' + word % kCorpusSide, 1 + word / kCorpusSide));
    QuickRandom random({1, Purpose::TrainingData});
    std::vector<double> sums(2 * kCorpusSide);
    for (int document = 0; document < kDocuments; ++document) {
        for (double total = 0; double& sum : sums) sum = total -= std::log(random.uniform());
        for (int token = 0; token < kTokensEach; ++token) {
            const auto topic =
                std::ranges::lower_bound(sums, random.uniform() * sums.back()) - sums.begin();
            const int line = static_cast<int>(topic) % kCorpusSide;
            const int along = random.below(kCorpusSide);
            corpus.documents.words.push_back(topic < kCorpusSide ? line * kCorpusSide + along
                                                                 : along * kCorpusSide + line);
        }
        corpus.documents.endDocument();
    }
    return corpus;
}

SplitCorpus holdOut(const Corpus& corpus, double share) {
    SplitCorpus split{.vocabulary = corpus.vocabulary};
    QuickRandom random({1, Purpose::Split});
    const Documents& all = corpus.documents;
    for (int document = 0; document < all.count(); ++document) {
        for (int token = all.starts[document]; token < all.starts[document + 1]; ++token)
            (random.chance(share) ? split.heldOut : split.training)
                .words.push_back(all.words[token]);
        split.training.endDocument();
        split.heldOut.endDocument();
    }
    return split;
}

}  // namespace tempera
