#include "kinds/rbm/likelihood/scorer.h"

#include "kinds/rbm/likelihood/proxies.h"
#include "kinds/rbm/model/model_settings.h"
#include "settings/seed.h"

namespace tempera {
namespace {

constexpr int kUnitsPerExample = 32;

const Key<int> kExamplesScored(
    {.key = "measure.examples",
     .label = "Examples scored",
     .fallback = 1000,
     .least = 1,
     .most = 1e7,
     .help = "How many examples of each set the pseudo-likelihood and the reconstruction error "
             "use. The log-likelihood uses all."});

}  // namespace

const Key<int> kExactUnits(
    {.key = "measure.exact_units",
     .label = "Exact up to",
     .fallback = 20,
     .most = 25,
     .unit = "units",
     .help = "The log-likelihood is computed if the smaller layer has at most this many units. "
             "Each one more doubles the cost. With categorical or Gaussian units, the hidden layer "
             "must have five fewer."});

Keys scorerKeys() {
    return {kExactUnits, kExamplesScored};
}

bool hasExactLikelihood(const Settings& settings, const DataSummary& data) {
    return summedUnits(settings, data) + extraSumCost(data.units) <= settings[kExactUnits];
}

RbmScorer::RbmScorer(const DataSet& data, const Settings& settings)
    : seed_(settings[kSeed]), exact_(hasExactLikelihood(settings, data.summary)) {
    const auto add = [&](const char* suffix, const Examples& examples) {
        if (examples.size() == 0) return;
        splits_.push_back({suffix, examples.typical(settings[kExamplesScored]), {}});
        if (exact_) splits_.back().whole.emplace(examples);
    };
    add("", data.train);
    add(series::kValidationSuffix, data.validation);
    add(series::kTestSuffix, data.test);
}

Values RbmScorer::operator()(const Rbm& model, ThreadPool& pool) const {
    const double logPartition = exact_ ? exactLogPartition(model, pool) : 0;
    Values scores;
    for (const Split& split : splits_) {
        if (split.whole) {
            scores[series::kLogLikelihood + split.suffix] =
                -meanFreeEnergy(model, *split.whole, pool) - logPartition;
        }
        if (model.layer().reals() == 0) {
            scores[series::kPseudoLikelihood + split.suffix] =
                pseudoLikelihood(model, split.sample, kUnitsPerExample, pool);
        }
        scores[series::kReconstructionError + split.suffix] =
            reconstructionError(model, split.sample, seed_, pool);
    }
    return scores;
}

}  // namespace tempera
