#pragma once

#include <array>
#include <memory>

#include "data/data_set.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

namespace series {
// Estimates add to the name of the log-likelihood and its set.
inline constexpr const char* kAisSuffix = "_ais";
inline constexpr const char* kReverseSuffix = "_reverse";
inline constexpr const char* kBaselineSuffix = "_baseline";  // Of independent pixels.
inline constexpr const char* kExactSuffix = "_exact";        // Of the last model, beside AIS.
inline constexpr const char* kAnnealingStepsUsed = "ais_steps";
inline constexpr const char* kAisError = "ais_standard_error";
inline constexpr const char* kReverseError = "reverse_standard_error";

// For a source of samples, as evaluate.samples_from names it. Its error's name adds the suffix.
inline std::string parzenSeries(std::string source) {
    std::ranges::replace(source, '-', '_');
    return "parzen_" + source;
}
inline constexpr const char* kErrorSuffix = "_standard_error";
inline constexpr const char* kParzenSigma = "parzen_sigma";
}  // namespace series

extern const Key<int> kAisSteps;
extern const Key<int> kAisChains;
extern const Key<Step> kEstimateEvery;
extern const Key<bool> kParzen;
Keys estimatorKeys();
bool isAnnealed(const Settings& settings, const DataSummary& data);

// The last estimate is refined until its band is narrower than this, in nats.
inline constexpr double kNarrowBand = 2;

// The samplers of Table 1 of the paper, as evaluate.samples_from names them.
inline constexpr std::array kParzenSamplers{"tempered", "random", "examples"};

// The scores that take seconds: AIS, the probe, and the Parzen measure of a finished model.
class RbmEstimator : public std::enable_shared_from_this<RbmEstimator> {
public:
    RbmEstimator(std::shared_ptr<const DataSet> data, Settings settings);

    bool hasWork(bool isLast) const;
    Report estimate(const Parameters& parameters, Step step, bool isLast, ThreadPool& pool) const;

private:
    using Model = std::shared_ptr<const Rbm>;

    Report annealed(const Model& model, AnnealingOptions options, bool isLast, ThreadPool& pool,
                    WorkDone& work) const;
    Refinement summedFirst(const Model& model, const Refinement& then) const;
    // For each set, by the name of its log-likelihood.
    Values meanFreeEnergies(const Rbm& model, ThreadPool& pool) const;
    void addParzen(const Parameters& parameters, Values& values, ThreadPool& pool) const;

    std::shared_ptr<const DataSet> data_;
    Settings settings_;
    bool anneals_;
    bool scoresSamples_;
};

}  // namespace tempera
