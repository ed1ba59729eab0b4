#include "kinds/rbm/likelihood/estimator.h"

#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/parzen_measure.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "settings/seed.h"

namespace tempera {

namespace {

bool anneals(const Settings& settings) {
    return settings[kAisSteps] > 0;
}

const Key<int> kAisChains(
    {.key = "measure.ais_chains",
     .label = "AIS chains",
     .fallback = 25,
     .least = 2,
     .most = 1e4,
     .help = "Independent runs of AIS, and held-out examples for reverse AIS.",
     .applies = anneals});

const Key<int> kParzenSamples({.key = "measure.parzen_samples",
                               .label = "Parzen samples",
                               .fallback = 10'000,
                               .least = 1,
                               .most = 1e5,
                               .help = "The samples that each sampler draws.",
                               .applies = whenIs(kParzen, true)});

const Key<int> kParzenImages({.key = "measure.parzen_images",
                              .label = "Parzen images",
                              .fallback = 10'000,
                              .least = 2,
                              .most = 1e5,
                              .help = "The most held-out images that the samples are scored on.",
                              .applies = whenIs(kParzen, true)});

}  // namespace

const Key<int> kAisSteps(
    {.key = "measure.ais_steps",
     .label = "AIS steps",
     .fallback = 1000,
     .most = 1e7,
     .help = "Where the exact likelihood is out of reach, AIS and reverse AIS estimate it with "
             "this many betas. More narrow the band; zero turns them off."});

const Key<Step> kEstimateEvery(
    {.key = "measure.ais_every",
     .label = "Estimate every",
     .automatic = "a 20th of the run, at least 1,000",
     .least = 1,
     .most = 1e13,
     .unit = "updates",
     .help = "The distance between the points of AIS, the relaxation time and the burn-in, "
             "rounded up to recorded points. The last update always has one.",
     .applies = [](const Settings& all) {
         return anneals(all) || all[kRelaxation] || all[kBurnIn];
     }});

const Key<bool> kParzen(
    {.key = "measure.parzen",
     .label = "Parzen at the end",
     .fallback = false,
     .help = "Scores the last model's samples by Parzen windows, for three samplers, as in "
             "Table 1 of the paper."});

Keys estimatorKeys() {
    return {kAisSteps, kAisChains, kEstimateEvery, kParzen, kParzenSamples, kParzenImages};
}

RbmEstimator::RbmEstimator(std::shared_ptr<const DataSet> data, Settings settings)
    : data_(std::move(data)),
      settings_(std::move(settings)),
      anneals_(!hasExactLikelihood(settings_, data_->summary) && anneals(settings_)),
      scoresSamples_(settings_[kParzen]) {}

Values RbmEstimator::operator()(const Parameters& parameters, Step step, bool isLast,
                                ThreadPool& pool) const {
    Values values;
    if (anneals_) addAnnealed(Rbm(parameters), step, values, pool);
    if (isLast && scoresSamples_) addParzen(parameters, values, pool);
    return values;
}

void RbmEstimator::addAnnealed(const Rbm& model, Step step, Values& values,
                               ThreadPool& pool) const {
    constexpr int kMostTraining = 10'000;
    const auto seed = settings_[kSeed];
    const AnnealingOptions options{settings_[kAisSteps], settings_[kAisChains], seed,
                                   static_cast<std::uint64_t>(step) + 1};
    Parameters independent(model.visible(), 1);
    independent.visibleBias = baseLogOdds(data_->train.pixels);
    const Rbm baseline(independent);
    const double baselineLogZ = exactLogPartition(baseline, pool);

    WorkDone work;
    const std::string heldOut = data_->heldOutName();
    const LogPartition forward =
        annealedLogPartition(model, independent.visibleBias, options, pool, work);
    const LogPartition reverse = reverseLogPartition(
        model, independent.visibleBias,
        someExamples(data_->part(heldOut).pixels, options.repeats, seed), options, pool, work);
    values[series::kAisError] = forward.standardError;
    values[series::kReverseError] = reverse.standardError;

    for (const std::string part : {"train", "validation", "test"}) {
        const BitMatrix& all = data_->part(part).pixels;
        if (all.rows() == 0) continue;
        const bool isTraining = part == "train";
        const DistinctRows rows(
            isTraining && all.rows() > kMostTraining ? someExamples(all, kMostTraining, 0) : all);
        const std::string name = series::kLogLikelihood + (isTraining ? "" : '_' + part);
        const double energy = meanFreeEnergy(model, rows, pool);
        values[name + series::kAisSuffix] = -energy - forward.value;
        if (part != heldOut) continue;
        values[name + series::kReverseSuffix] = -energy - reverse.value;
        values[name + series::kBaselineSuffix] =
            -meanFreeEnergy(baseline, rows, pool) - baselineLogZ;
    }
}

void RbmEstimator::addParzen(const Parameters& parameters, Values& values, ThreadPool& pool) const {
    WorkDone work;
    const ParzenMeasure measure(settings_, *data_, pool, work);
    const int count = settings_[kParzenSamples];
    const int most = settings_[kParzenImages];
    const std::string part = data_->test.size() > 0 ? "test" : "validation";
    const Matrix images = measure.grey(part, most);
    const double sigma = values[series::kParzenSigma] = measure.bestSigma(count, most);
    const auto add = [&](const std::string& from) {
        const Mean score =
            measure.score(measure.samples(parameters, {from, count}, part), images, sigma);
        values[series::parzenSeries(from)] = score.value;
        values[series::parzenSeries(from) + series::kErrorSuffix] = score.standardError;
    };
    add("training-set");
    std::ranges::for_each(kParzenSamplers, add);
}

}  // namespace tempera
