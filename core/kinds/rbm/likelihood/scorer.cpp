#include "kinds/rbm/likelihood/scorer.h"

#include "kinds/rbm/likelihood/proxies.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"

namespace tempera {
namespace {

constexpr int kUnitsPerExample = 32;

BitMatrix sampleOf(const Examples& examples, int count) {
    // One choice for all seeds, so that their scores can be compared.
    std::vector<int> rows = Random({0, Purpose::Split, 1}).permutation(examples.size());
    rows.resize(std::min(count, examples.size()));
    return examples.chosen(rows).pixels;
}

}  // namespace

RbmScorer::RbmScorer(const DataSet& data, const Settings& settings)
    : seed_(settings.integer("seed")), exact_(hasExactLikelihood(settings, data.summary)) {
    const auto add = [&](const char* suffix, const Examples& examples) {
        if (examples.size() == 0) return;
        splits_.push_back({suffix, sampleOf(examples, settings.count("measure.examples")), {}});
        if (exact_) splits_.back().whole.emplace(examples.pixels);
    };
    add("", data.train);
    add(tracks::kValidationSuffix, data.validation);
    add(tracks::kTestSuffix, data.test);
}

Values RbmScorer::operator()(const Rbm& model, ThreadPool& pool) const {
    const double logPartition = exact_ ? exactLogPartition(model, pool) : 0;
    Values scores;
    for (const Split& split : splits_) {
        if (split.whole) {
            scores[tracks::kLogLikelihood + split.suffix] =
                -meanFreeEnergy(model, *split.whole, pool) - logPartition;
        }
        scores[tracks::kPseudoLikelihood + split.suffix] =
            pseudoLikelihood(model, split.sample, kUnitsPerExample, pool);
        scores[tracks::kReconstructionError + split.suffix] =
            reconstructionError(model, split.sample, seed_, pool);
    }
    return scores;
}

}  // namespace tempera
