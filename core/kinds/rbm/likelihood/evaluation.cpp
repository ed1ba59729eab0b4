
#include "kinds/rbm/likelihood/evaluation.h"

#include <fmt/format.h>

#include "data/sources.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/likelihood/parzen_measure.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/stack/footing.h"
#include "kinds/rbm/uses/probe.h"
#include "settings/seed.h"
#include "system/memory.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr const char* kBiasNote =
    "The standard error is from independent repeats, and leaves out the bias that they share.";

class Evaluator {
public:
    Evaluator(const Parameters& parameters, const Layers& below, Settings settings, int threads,
              const std::stop_token& stop, WorkDone& work)
        : model_(parameters),
          settings_(std::move(settings)),
          stop_(stop),
          pool_(threads, stop),
          work_(&work),
          bottom_(loadData(settings_, stop)) {
        if (bottom_->summary.isPlaceholder())
            refuseSetting(kDataSource, "a score needs data; set data.source");
        data_ = footingOn(bottom_, below, pool_).data;
        requireFit(model_.layer(), data_->summary);
        if (scored().rows() == 0) {
            refuseSetting(kScoredSplit, "the data \"{}\" has no {} set{}", data_->summary.name,
                          split(),
                          split() == "validation" ? "; data.validation holds one out" : "");
        }
    }

    Evaluation byChosenMethod() {
        if (settings_[kScoringMethod] == ScoringMethod::Probe) return probe();
        const bool isParzen = settings_[kScoringMethod] == ScoringMethod::Parzen;
        Evaluation result = isParzen ? parzen() : likelihood();
        result.split = split();
        if (isParzen) return result;
        if (!data_->part(split()).weights.empty())
            result.note += " Sequences count by their weights.";
        const double value = result.numbers[Likelihood].value;
        const UnitLayout& units = data_->summary.bottomUnits();
        if (units.oneHot() == data_->summary.bottomShape().pixels()) {
            result.numbers.push_back({"log_likelihood_per_site", "For each site",
                                      value / static_cast<double>(units.siteSizes().size())});
        }
        if (data_->summary.below.layers == 0) return result;
        result.numbers[Likelihood].label = "Log-likelihood, at least";
        result.numbers.push_back({"log_likelihood_bound", "The variational bound", value});
        result.note +=
            " This is a stack, so each log-likelihood is the variational lower bound on "
            "that of the data, from one draw of the hidden states for each example.";
        return result;
    }

    Evaluation probe() {
        requireLabels(*data_, kScoringMethod);
        const std::string part = split() != "train"       ? split()
                                 : data_->test.size() > 0 ? "test"
                                                          : data_->heldOutName();
        const int labels = std::min(data_->train.size(), count(kLabelsUsed, data_->train.size()));
        const auto errorOf = [&](const Rbm* model, const DataSet& data) {
            return Probe(model, someLabelled(data.train, labels), pool_)
                .errorRate(data.part(part), pool_);
        };
        const double error = errorOf(&model_, *data_);
        Evaluation result{
            {{"error_rate", "Error rate", error},
             {"standard_error", "Its standard error",
              std::sqrt(error * (1 - error) / data_->part(part).size())},
             {"error_rate_raw", "On the data itself", errorOf(nullptr, *bottom_)},
             {"labels", "Labels used", 1.0 * labels, true}},
            fmt::format(
                "A logistic regression on the means of the hidden units, scored on the {} set.",
                part == "train" ? "training" : part),
            {},
            "probe",
            {},
            part};
        if (part == "train")
            result.warnings.emplace_back(
                "the probe is scored on the rows that it learned from; data.validation holds some "
                "out");
        return result;
    }

    Evaluation likelihood() {
        const ScoringMethod method = settings_[kScoringMethod];
        if (method == ScoringMethod::Exact) return exact();
        Evaluation result = method == ScoringMethod::SteppingStones ? steppingStones() : annealed();
        if (!isExactSumCheap(model_)) return result;
        return method == ScoringMethod::Auto ? exactInPlaceOf(result) : exactBeside(result);
    }

    Evaluation exact() {
        if (const int units = summedUnits(model_.layer(), model_.hidden());
            units > kMostSummedUnits) {
            refuseSetting(kScoringMethod,
                          "the exact sum would take 2^{} terms, as the {} layer has {} units; the "
                          "limit is {}. Use the method ais",
                          units, summedLayer(), units, kMostSummedUnits);
        }
        return likelihoodFrom({exactLogPartition(model_, pool_)}, "exact",
                              fmt::format("Summed over the {} layer.", summedLayer()));
    }

    Evaluation exactInPlaceOf(const Evaluation& estimate) {
        Evaluation result = exact();
        result.numbers.push_back(
            {"log_likelihood_ais", "By AIS", estimate.numbers[Likelihood].value});
        result.numbers.push_back(
            {"standard_error_ais", "Its standard error", estimate.numbers[Error].value});
        result.numbers.insert(result.numbers.end(), estimate.numbers.begin() + Others,
                              estimate.numbers.end());
        result.note += " AIS and reverse AIS are only set beside it.";
        return result;
    }

    Evaluation exactBeside(Evaluation estimate) {
        constexpr double kNegligible = 0.1;
        const double truth = exact().numbers[Likelihood].value;
        const double miss = estimate.numbers[Likelihood].value - truth;
        estimate.numbers.push_back({"log_likelihood_exact", "By the exact sum", truth});
        if (std::abs(miss) > std::max(kNegligible, 2 * estimate.numbers[Error].value)) {
            estimate.warnings.push_back(
                fmt::format("this estimate is {:.2f} nats too {}: the exact sum gives {:.2f}",
                            std::abs(miss), miss > 0 ? "high" : "low", truth));
        }
        return estimate;
    }

    Evaluation annealed() {
        constexpr double kFewChains = 10;
        constexpr int kChains = 100;
        const AnnealingOptions options{settings_[kAnnealingSteps], count(kScoringChains, kChains),
                                       seed()};
        const UnitMatrix examples =
            someExamples(scored(), std::min(options.repeats, scored().rows()), seed());
        const auto [forward, reverse] =
            annealedBothWays(model_, independent(), examples, options, pool_, *work_);
        Evaluation result = likelihoodFrom(
            forward, "ais",
            fmt::format("AIS tends to flatter and reverse AIS to understate. {}", kBiasNote));
        const double gap = reverse.value - forward.value;
        result.numbers.insert(
            result.numbers.end(),
            {{"log_likelihood_reverse", "By reverse AIS", result.numbers[Likelihood].value - gap},
             {"standard_error_reverse", "Its standard error", reverse.standardError},
             {"effective_chains", "Effective chains", forward.effectiveRepeats}});
        if (gap < -3 * std::hypot(forward.standardError, reverse.standardError)) {
            result.note = fmt::format(
                "Reverse AIS lies above AIS, as it can on a model that mixes badly, so it is no "
                "lower bound here. {}",
                kBiasNote);
        }
        if (std::abs(gap) > kWideAisGap) {
            result.warnings.push_back(
                fmt::format("AIS and reverse AIS are {:.1f} nats apart, so neither can be trusted "
                            "closer than that; "
                            "raise evaluate.steps",
                            std::abs(gap)));
        }
        if (forward.effectiveRepeats < kFewChains) {
            result.warnings.push_back(fmt::format(
                "AIS rests on {:.1f} effective chains, too few for its standard error; raise "
                "evaluate.steps or evaluate.chains",
                forward.effectiveRepeats));
        }
        return result;
    }

    Evaluation steppingStones() {
        const AnnealingOptions options{settings_[kScoringScans], settings_[kScoringLadders],
                                       seed()};
        const int rungs = count(kScoringReplicas, 100);
        work_->total = std::int64_t{options.steps} * options.repeats * rungs;
        const LogPartition estimate =
            steppingStoneLogPartition(model_, independent(), rungs, options, pool_, *work_);
        Evaluation result = likelihoodFrom(estimate, "stepping-stones", kBiasNote);
        result.numbers.push_back(
            {"round_trips", "Round trips", static_cast<double>(estimate.roundTrips)});
        // Until then the ladders still remember the start that they share.
        if (const std::int64_t replicas = std::int64_t{options.repeats} * rungs;
            estimate.roundTrips < replicas) {
            result.warnings.push_back(
                fmt::format("the {} replicas made {}, not one each, so the error may be several "
                            "times the standard error; raise evaluate.scans",
                            withCommas(replicas), counted(estimate.roundTrips, "round trip")));
        }
        return result;
    }

    Evaluation parzen() {
        constexpr int kMostSearched = 10'000;
        ParzenMeasure::requireSuits(data_->summary, kScoringMethod);
        const ParzenSource source{settings_[kSamplesFrom], settings_[kSampleCount],
                                  count(kScoringChains),   count(kSweepsApart),
                                  count(kScoringReplicas), settings_[kScoringHottest]};
        const double rows =
            source.chains * (source.from == "tempered" ? std::max(50.0, 1.0 * source.replicas) : 1);
        const double bytes = 4.0 * (model_.visible() + model_.hidden()) *
                             (2.0 * source.count + 3 * rows + 2.0 * scored().rows());
        if (bytes > usableMemoryBytes()) {
            refuseSetting(kSampleCount, "too large for memory: the Parzen measure needs about {}",
                          inBytes(bytes));
        }
        const ParzenMeasure measure(settings_, *data_, pool_, *work_, stop_);
        const Matrix images = measure.grey(split(), count(kImagesScored, scored().rows()));
        work_->total = images.rows();
        const double sigma =
            settings_.has(kWindowWidth)
                ? settings_[kWindowWidth]
                : measure.bestSigma(source.count, count(kImagesScored, kMostSearched));
        const Matrix samples = measure.samples(model_.parameters(), source, split());
        const Mean score = measure.score(samples, images, sigma);
        Evaluation result{
            {{"log_likelihood", "Parzen log-density", score.value},
             {"standard_error", "Its standard error", score.standardError},
             {"sigma", "Sigma", sigma},
             {"samples", "Samples", 1.0 * samples.rows()}},
            "This scores the samples on grey images, and is not the model's likelihood. The "
            "standard error is over the images.",
            {},
            "parzen"};
        if (source.from == "training-set" && split() == "train")
            result.warnings.emplace_back(
                "the samples are among the scored images; score the test set");
        return result;
    }

private:
    enum NumberIndex : std::uint8_t { LogZ, Likelihood, Error, Others };  // Of likelihoodFrom().

    int count(const Key<int>& key, int otherwise = 0) const {
        return settings_.find(key).value_or(otherwise);
    }
    const char* summedLayer() const { return model_.layer().isBinary() ? "smaller" : "hidden"; }
    Parameters independent() const { return independentModel(model_.layer(), data_->train); }
    std::uint64_t seed() const { return settings_[kSeed]; }
    const std::string& split() const { return settings_[kScoredSplit]; }
    const UnitMatrix& scored() const { return data_->part(split()).pixels; }

    Evaluation likelihoodFrom(const LogPartition& logZ, const char* method, std::string note) {
        const double energy = meanFreeEnergy(model_, DistinctRows(data_->part(split())), pool_);
        return {{{"log_z", "log Z", logZ.value},
                 {"log_likelihood", "Log-likelihood", -energy - logZ.value},
                 {"standard_error", "Its standard error", logZ.standardError}},
                std::move(note),
                {},
                method};
    }

    Rbm model_;
    Settings settings_;
    std::stop_token stop_;
    ThreadPool pool_;
    WorkDone* work_;
    std::shared_ptr<const DataSet> bottom_;
    std::shared_ptr<const DataSet> data_;  // Of the top layer.
};

}  // namespace

std::string Evaluation::Number::inWords() const {
    return isCount ? withCommas(std::llround(value)) : fmt::format("{:.6g}", value);
}

Evaluation evaluate(const Parameters& parameters, const Settings& given, int threads,
                    const std::stop_token& stop, WorkDone& work, const TrainingData& training) {
    const ScoredData scored = dataForModel(
        evaluationSchema().overlaid(evaluationSchema().defaults(), given), training, stop);
    Evaluation result = Evaluator(parameters, training.below, scored.settings, threads, stop, work)
                            .byChosenMethod();
    result.warnings.insert(result.warnings.begin(), scored.warnings.begin(), scored.warnings.end());
    return result;
}

}  // namespace tempera
