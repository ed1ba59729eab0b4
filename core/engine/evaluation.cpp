#include "engine/evaluation.h"

#include "data/sources.h"
#include "engine/memory.h"
#include "likelihood/annealing.h"
#include "likelihood/exact.h"
#include "likelihood/parzen.h"
#include "settings/input_error.h"
#include "settings/words.h"

namespace tempera {
namespace {

constexpr const char* kBiasNote =
    "The standard error is from independent repeats, and leaves out the bias that they share.";

class Evaluator {
public:
    Evaluator(const Parameters& parameters, Settings settings, int threads,
              const std::stop_token& stop, WorkDone& work)
        : model_(parameters),
          settings_(std::move(settings)),
          stop_(stop),
          workers_(threads, stop),
          work_(&work),
          data_(loadData(settings_, stop)) {
        if (const int pixels = data_->summary.shape.pixels(); pixels != model_.visible()) {
            refuseSetting("data.source",
                          "the model has {} visible units, but the data \"{}\" has {} pixels",
                          model_.visible(), data_->summary.name, pixels);
        }
        if (scored().rows() == 0) {
            refuseSetting("evaluate.split", "the data \"{}\" has no {} set{}", data_->summary.name,
                          split(),
                          split() == "validation" ? "; data.validation holds one out" : "");
        }
    }

    Evaluation exact() {
        constexpr int kMostSummedUnits = 25;
        if (const int units = std::min(model_.visible(), model_.hidden());
            units > kMostSummedUnits) {
            refuseSetting(
                "evaluate.method",
                "the exact sum would take 2^{} terms, as the smaller layer has {} units; the "
                "limit is {}. Use the method ais",
                units, units, kMostSummedUnits);
        }
        return likelihoodFrom({exactLogPartition(model_, workers_)},
                              "Summed over the smaller layer.");
    }

    Evaluation annealed() {
        constexpr double kWideGap = 3;
        constexpr double kFewChains = 10;
        const AnnealingOptions options{count("steps"), count("chains"), seed()};
        const BitMatrix examples = someExamples(std::min(options.repeats, scored().rows()));
        work_->total = std::int64_t{options.steps} * (options.repeats + examples.rows());
        const Matrix base = baseLogOdds();
        const LogPartition forward = annealedLogPartition(model_, base, options, workers_, *work_);
        const LogPartition reverse =
            reverseLogPartition(model_, base, examples, options, workers_, *work_);

        Evaluation result = likelihoodFrom(
            forward,
            fmt::format("AIS tends to flatter and reverse AIS to understate. {}", kBiasNote));
        const double gap = reverse.value - forward.value;
        result.numbers.insert(
            result.numbers.end(),
            {{"log_likelihood_reverse", "By reverse AIS", result.numbers[1].value - gap},
             {"standard_error_reverse", "Its standard error", reverse.standardError},
             {"effective_chains", "Effective chains", forward.effectiveRepeats}});
        if (std::abs(gap) > kWideGap) {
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
        const AnnealingOptions options{count("scans"), count("ladders"), seed()};
        work_->total = std::int64_t{options.steps} * options.repeats * count("replicas");
        const LogPartition estimate = steppingStoneLogPartition(
            model_, baseLogOdds(), count("replicas"), options, workers_, *work_);
        Evaluation result = likelihoodFrom(estimate, kBiasNote);
        result.numbers.push_back(
            {"round_trips", "Round trips", static_cast<double>(estimate.roundTrips)});
        if (estimate.roundTrips < options.repeats) {
            result.warnings.push_back(
                fmt::format("the {} ladders made {}, so their cold rungs may have missed modes; "
                            "raise evaluate.scans",
                            options.repeats, counted(estimate.roundTrips, "round trip")));
        }
        return result;
    }

    Evaluation parzen() {
        const double bytes =
            4.0 * model_.visible() *
            (2.0 * count("samples") + count("chains") * 3.0 + 2.0 * scored().rows());
        if (bytes > usableMemoryBytes()) {
            refuseSetting("evaluate.samples",
                          "too large for memory: the Parzen measure needs about {}",
                          inBytes(bytes));
        }
        const bool ofData = settings_.text("evaluate.samples_from") == "training-set";
        work_->total = scored().rows() + (ofData ? 0 : count("samples"));
        const double sigma =
            settings_.has("evaluate.sigma") ? settings_.real("evaluate.sigma") : bestSigma();
        const Matrix samples = ofData ? grey("train", count("samples")) : gibbsSamples();
        const Mean score =
            parzenScores(samples, grey(split(), scored().rows()), {&sigma, 1}, workers_, *work_)[0];
        Evaluation result{
            {{"log_likelihood", "Parzen log-density", score.value},
             {"standard_error", "Its standard error", score.standardError},
             {"sigma", "Sigma", sigma},
             {"samples", "Samples", 1.0 * samples.rows()}},
            "This scores the samples on grey images, and is not the model's likelihood. The "
            "standard error is over the images."};
        if (ofData && split() == "train")
            result.warnings.emplace_back(
                "the samples are among the scored images; score the test set");
        return result;
    }

private:
    int count(const std::string& key) const { return settings_.count("evaluate." + key); }
    std::uint64_t seed() const { return settings_.integer("seed"); }
    const std::string& split() const { return settings_.text("evaluate.split"); }
    const BitMatrix& scored() const { return data_->part(split()).pixels; }
    Matrix grey(const std::string& part, int most) const {
        return greyImages(settings_, *data_, part, most, stop_);
    }

    Matrix baseLogOdds() const {
        Parameters base(model_.visible(), 1);
        matchBaseRates(base, data_->train.pixels);
        return base.visibleBias;
    }

    // In a random order; all are used once before any is used again.
    BitMatrix someExamples(int wanted) const {
        const std::vector<int> order =
            Random({seed(), Purpose::Split, 2}).permutation(scored().rows());
        BitMatrix examples(wanted, model_.visible());
        for (int row = 0; row < wanted; ++row)
            examples.setRow(row, scored().row(order[row % order.size()]));
        return examples;
    }

    Evaluation likelihoodFrom(const LogPartition& logZ, std::string note) {
        const double energy = meanFreeEnergy(model_, DistinctRows(scored()), workers_);
        return {{{"log_z", "log Z", logZ.value},
                 {"log_likelihood", "Log-likelihood", -energy - logZ.value},
                 {"standard_error", "Its standard error", logZ.standardError}},
                std::move(note)};
    }

    Matrix gibbsSamples() {
        Chains chains(model_, std::vector(std::min(count("chains"), count("samples")), 1.F),
                      {seed(), Purpose::Measurement, 0, 1});
        if (settings_.text("evaluate.samples_from") == "examples")
            chains.visible = someExamples(chains.size());
        return greySamples(model_, chains, count("samples"), count("spacing"), workers_, *work_);
    }

    // As in the paper: the width with which training images best explain held-out ones.
    double bestSigma() {
        constexpr int kMostImages = 10'000;
        const char* heldOut = data_->validation.size() > 0 ? "validation" : "test";
        if (data_->part(heldOut).size() == 0) {
            refuseSetting("evaluate.sigma",
                          "the search for sigma needs held-out images; set data.validation or "
                          "evaluate.sigma");
        }
        std::vector sigmas{0.02, 0.03, 0.05, 0.07, 0.3, 0.35, 0.4, 0.5};
        for (int hundredths = 10; hundredths <= 25; ++hundredths)
            sigmas.push_back(hundredths / 100.0);
        const Matrix images = grey(heldOut, kMostImages);
        work_->total += images.rows();
        const std::vector<Mean> scores =
            parzenScores(grey("train", count("samples")), images, sigmas, workers_, *work_);
        return sigmas[std::ranges::max_element(scores, {}, &Mean::value) - scores.begin()];
    }

    Rbm model_;
    Settings settings_;
    std::stop_token stop_;
    Workers workers_;
    WorkDone* work_;
    std::shared_ptr<const DataSet> data_;
};

}  // namespace

Evaluation evaluate(const Parameters& parameters, const Settings& given, int threads,
                    const std::stop_token& stop, WorkDone& work) {
    const Settings settings = evaluationSchema().overlaid(evaluationSchema().defaults(), given);
    Evaluator evaluator(parameters, settings, threads, stop, work);
    const std::string& method = settings.text("evaluate.method");
    if (method == "exact") return evaluator.exact();
    if (method == "ais") return evaluator.annealed();
    return method == "parzen" ? evaluator.parzen() : evaluator.steppingStones();
}

}  // namespace tempera
