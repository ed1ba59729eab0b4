#include "kinds/rbm/likelihood/estimator.h"

#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/parzen_measure.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "kinds/rbm/uses/probe.h"
#include "settings/seed.h"

namespace tempera {

namespace {

bool anneals(const Settings& settings) {
    return settings[kAisSteps] > 0;
}

const Key<int> kMostAisSteps(
    {.key = "measure.ais_most_steps",
     .label = "Most AIS steps",
     .automatic = "64 times the AIS steps, up to 100,000",
     .most = 1e7,
     .help = "The last model is estimated again, each time with four times the steps, until its "
             "band is under 2 nats or this many are reached.",
     .applies = anneals});

std::string likelihoodSeriesOf(const std::string& part) {
    return series::kLogLikelihood + (part == "train" ? "" : '_' + part);
}

// In single precision, which is ample beside the error of AIS.
double quickMeanFreeEnergy(const Rbm& model, const Examples& examples, ThreadPool& pool) {
    const UnitMatrix& rows = examples.pixels;
    constexpr int kRowsAtOnce = 100;
    Matrix input(kRowsAtOnce, model.hidden());
    double sum = 0;
    double total = 0;
    for (int first = 0; first < rows.rows(); first += kRowsAtOnce) {
        pool.throwIfCancelled();
        const UnitMatrix part = rows.slice({first, std::min(rows.rows(), first + kRowsAtOnce)});
        model.hiddenInput(part, input, part.allRows());
        for (int row = 0; row < part.rows(); ++row) {
            sum += examples.weightOf(first + row) * model.freeEnergy(part[row], input.row(row));
            total += examples.weightOf(first + row);
        }
    }
    return sum / total - examples.boundOffset;
}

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

const Key<int> kAisChains(
    {.key = "measure.ais_chains",
     .label = "AIS chains",
     .fallback = 25,
     .least = 2,
     .most = 1e4,
     .help = "Independent runs of AIS, and held-out examples for reverse AIS.",
     .applies = anneals});

const Key<Step> kEstimateEvery(
    {.key = "measure.ais_every",
     .label = "Estimate every",
     .automatic =
         "as often as a quarter of the training's work allows; without AIS, a 20th of the run",
     .least = 1,
     .most = 1e13,
     .unit = "updates",
     .help =
         "The distance between the points of AIS, the probe, the relaxation time and the burn-in, "
         "rounded up to recorded points. The last update always has one.",
     .applies = [](const Settings& all) {
         return anneals(all) || all[kRelaxation] || all[kBurnIn] || all[kProbe];
     }});

const Key<bool> kParzen(
    {.key = "measure.parzen",
     .label = "Parzen at the end",
     .fallback = false,
     .help = "Scores the last model's samples by Parzen windows, for three samplers, as in "
             "Table 1 of the paper."});

Keys estimatorKeys() {
    return {kAisSteps,      kAisChains,    kMostAisSteps, kEstimateEvery, kParzen,
            kParzenSamples, kParzenImages, kProbe,        kFewLabels};
}

bool RbmEstimator::hasWork(bool isLast) const {
    return anneals_ || settings_[kProbe] || (isLast && scoresSamples_);
}

bool isAnnealed(const Settings& settings, const DataSummary& data) {
    return !hasExactLikelihood(settings, data) && anneals(settings);
}

RbmEstimator::RbmEstimator(std::shared_ptr<const DataSet> data, Settings settings)
    : data_(std::move(data)),
      settings_(std::move(settings)),
      anneals_(isAnnealed(settings_, data_->summary)),
      scoresSamples_(settings_[kParzen]) {}

Report RbmEstimator::estimate(const Parameters& parameters, Step step, bool isLast,
                              ThreadPool& pool) const {
    Report report;
    if (anneals_) {
        const auto model = std::make_shared<const Rbm>(parameters);
        WorkDone work;
        report = annealed(model,
                          {settings_[kAisSteps], settings_[kAisChains], settings_[kSeed],
                           static_cast<std::uint64_t>(step) + 1},
                          isLast, pool, work);
        if (isLast && isExactSumCheap(*model))
            report.refinement = summedFirst(model, report.refinement);
    }
    if (settings_[kProbe])
        report.values.merge(probeErrors(Rbm(parameters), *data_, settings_[kFewLabels], pool));
    if (isLast && scoresSamples_) addParzen(parameters, report.values, pool);
    return report;
}

Values RbmEstimator::meanFreeEnergies(const Rbm& model, ThreadPool& pool) const {
    constexpr int kMostTraining = 10'000;
    Values energies;
    for (const std::string part : {"train", "validation", "test"}) {
        const Examples& all = data_->part(part);
        if (all.size() == 0) continue;
        // A bound's offset is that of the whole set.
        const bool isSampled = part == "train" && all.size() > kMostTraining &&
                               all.weights.empty() && data_->summary.below.layers == 0;
        energies[likelihoodSeriesOf(part)] =
            isSampled
                ? quickMeanFreeEnergy(model, {someExamples(all.pixels, kMostTraining, 0)}, pool)
                : quickMeanFreeEnergy(model, all, pool);
    }
    return energies;
}

Refinement RbmEstimator::summedFirst(const Model& model, const Refinement& then) const {
    return [self = shared_from_this(), model, then](ThreadPool& pool, WorkDone& /*work*/) {
        const double logPartition = exactLogPartition(*model, pool);
        Report report{.refinement = then};
        for (const auto& [name, energy] : self->meanFreeEnergies(*model, pool))
            report.values[name + series::kExactSuffix] = -energy - logPartition;
        return report;
    };
}

Report RbmEstimator::annealed(const Model& model, AnnealingOptions options, bool isLast,
                              ThreadPool& pool, WorkDone& work) const {
    const Parameters independent = independentModel(model->layer(), data_->train);
    const Examples& heldOut = data_->part(data_->heldOutName());
    const AnnealedBounds bounds = annealedBothWays(
        *model, independent, someExamples(heldOut.pixels, options.repeats, options.seed), options,
        pool, work);

    Report report{.values = {{series::kAisError, bounds.forward.standardError},
                             {series::kReverseError, bounds.reverse.standardError},
                             {series::kAnnealingStepsUsed, options.steps}}};
    const Values energies = meanFreeEnergies(*model, pool);
    for (const auto& [name, energy] : energies)
        report.values[name + series::kAisSuffix] = -energy - bounds.forward.value;
    const std::string name = likelihoodSeriesOf(data_->heldOutName());
    const Rbm baseline(independent);
    report.values[name + series::kReverseSuffix] = -energies.at(name) - bounds.reverse.value;
    report.values[name + series::kBaselineSuffix] =
        -quickMeanFreeEnergy(baseline, heldOut, pool) - exactLogPartition(baseline, pool);

    const int most =
        settings_.find(kMostAisSteps).value_or(std::min(64 * settings_[kAisSteps], 100'000));
    if (!isLast || bounds.width() < kNarrowBand || options.steps >= most) return report;
    constexpr int kLeastChains = 25;
    options.steps = std::min(most, 4 * options.steps);
    options.repeats = std::max(kLeastChains, options.repeats);
    report.refinement = [self = shared_from_this(), model, options](ThreadPool& threads,
                                                                    WorkDone& done) {
        return self->annealed(model, options, true, threads, done);
    };
    return report;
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
