#include "kinds/rbm/likelihood/estimator.h"

#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/likelihood/parzen_measure.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"

namespace tempera {

RbmEstimator::RbmEstimator(std::shared_ptr<const DataSet> data, Settings settings)
    : data_(std::move(data)),
      settings_(std::move(settings)),
      anneals_(!hasExactLikelihood(settings_, data_->summary) &&
               settings_.integer("measure.ais_steps") > 0),
      scoresSamples_(settings_.flag("measure.parzen")) {}

Values RbmEstimator::operator()(const Parameters& parameters, Step step, bool isLast,
                                ThreadPool& pool) const {
    Values values;
    if (anneals_) addAnnealed(Rbm(parameters), step, values, pool);
    if (isLast && scoresSamples_) addParzen(parameters, values, pool);
    return values;
}

void RbmEstimator::addAnnealed(const Rbm& model, Step step, Values& values,
                               ThreadPool& pool) const {
    using namespace tracks;
    constexpr int kMostTraining = 10'000;
    const auto seed = static_cast<std::uint64_t>(settings_.integer("seed"));
    const AnnealingOptions options{settings_.count("measure.ais_steps"),
                                   settings_.count("measure.ais_chains"), seed,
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
    values[kAisError] = forward.standardError;
    values[kReverseError] = reverse.standardError;

    for (const std::string part : {"train", "validation", "test"}) {
        const BitMatrix& all = data_->part(part).pixels;
        if (all.rows() == 0) continue;
        const bool isTraining = part == "train";
        const DistinctRows rows(
            isTraining && all.rows() > kMostTraining ? someExamples(all, kMostTraining, 0) : all);
        const std::string name = kLogLikelihood + (isTraining ? "" : '_' + part);
        const double energy = meanFreeEnergy(model, rows, pool);
        values[name + kAisSuffix] = -energy - forward.value;
        if (part != heldOut) continue;
        values[name + kReverseSuffix] = -energy - reverse.value;
        values[name + kBaselineSuffix] = -meanFreeEnergy(baseline, rows, pool) - baselineLogZ;
    }
}

void RbmEstimator::addParzen(const Parameters& parameters, Values& values, ThreadPool& pool) const {
    WorkDone work;
    const ParzenMeasure measure(settings_, *data_, pool, work);
    const int count = settings_.count("measure.parzen_samples");
    const int most = settings_.count("measure.parzen_images");
    const std::string part = data_->test.size() > 0 ? "test" : "validation";
    const Matrix images = measure.grey(part, most);
    const double sigma = values[tracks::kParzenSigma] = measure.bestSigma(count, most);
    const auto add = [&](const std::string& from) {
        const Mean score =
            measure.score(measure.samples(parameters, {from, count}, part), images, sigma);
        values[tracks::parzenSeries(from)] = score.value;
        values[tracks::parzenSeries(from) + tracks::kErrorSuffix] = score.standardError;
    };
    add("training-set");
    std::ranges::for_each(kParzenSamplers, add);
}

}  // namespace tempera
