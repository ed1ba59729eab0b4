

#include "kinds/gibbs/targets/gaussian/gp_problem.h"

#include <fmt/format.h>

#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "settings/seed.h"

namespace tempera {
namespace {

constexpr int kTracedPoints = 5;
constexpr int kMostBandPoints = 300;

// Statistics come three to a point, and are taken about the exact mean to keep their precision.
enum GpStatistic : std::uint8_t { Offset, Squared, TimesPrevious };

constexpr std::array kParameterSeries{series::kGpMean, series::kSignalVariance,
                                      series::kNoiseVariance};
constexpr std::array kParameterNames{"Mean", "Signal variance", "Noise variance"};

GpParameters gpParametersIn(std::span<const double> values) {
    return {values[0], values[1], values[2]};
}

const Key<int> kGpPoints({.key = "target.points",
                          .label = "Points",
                          .fallback = 240,
                          .least = 2,
                          .most = 1e6,
                          .help = "Observations of the Gaussian process.",
                          .common = true});

const Key<bool> kSampleParameters(
    {.key = "target.sample_parameters",
     .label = "Sample variances",
     .fallback = false,
     .help = "The Gaussian process's mean, signal variance and noise variance are sampled too, "
             "whenever the state is traced.",
     .common = true});

int gpBlockSize(const Settings& settings) {
    return settings.find(kBlockSize).value_or(settings[kGpPoints] > 10'000 ? 500 : 20);
}

std::shared_ptr<const Problem> gpProblem(const Settings& settings) {
    return std::make_shared<GpProblem>(
        GpProblem::Options{settings[kGpPoints], gpBlockSize(settings), settings[kFirstStart],
                           settings[kSeed], settings[kSampleParameters]});
}

}  // namespace

const Frame<double> frames::kBand(
    "band", {{"row", BandRow::Count}, {"point"}},
    "x, y, the exact mean and sd, and the sampled mean and sd, at up to 300 points in the middle.");

TargetType gpTarget() {
    return {.choice = {"gp", "GP regression"},
            .keys = {kGpPoints, kSampleParameters, kBlockSize, kFirstStart},
            .frames = {frames::kBand},
            .load = builtIn<gpProblem>,
            .blockSize = gpBlockSize,
            .hasBandedBlocks = true};
}

GpProblem::GpProblem(const Options& options)
    : options_(options),
      model_(options.points, options.seed),
      fixed_(model_.posterior({})),
      target_(model_.tables({}, options.blockSize)),
      traced_(spreadOver(options.points, kTracedPoints)) {}

std::vector<Variable> GpProblem::variables() const {
    std::vector<Variable> variables;
    variables.reserve(traced_.size());
    for (const int i : traced_) {
        variables.push_back(
            {fmt::format("f({:.2f})", GpRegression::kSpacing * i), fixed_.mean[i], fixed_.sd[i]});
    }
    if (!options_.samplesParameters) return variables;
    for (const char* name : kParameterNames) variables.push_back({name});
    return variables;
}

void GpProblem::trace(const Point& state, std::span<float> values) const {
    for (std::size_t k = 0; k < traced_.size(); ++k)
        values[k] = static_cast<float>(state[traced_[k]]);
}

Point GpProblem::start(int chain, QuickRandom& random) const {
    // From a flat function, the signal variance would collapse and take long to recover.
    if (options_.samplesParameters) return model_.observed();
    Point state(target_.size(), options_.firstStart);
    if (chain == 0) return state;
    for (double& value : state) value = (chain % 2 == 0 ? 1 : -1) + random.normal() / 2;
    return state;
}

Point GpProblem::firstParameters(int chain) const {
    const double factor = std::array{1.0, 4.0, 0.25}[chain % 3];
    return {(chain % 3 - 1) / 2.0, factor, 0.04 / factor};
}

void GpProblem::drawParameters(const Point& state, QuickRandom& random, Point& parameters) const {
    GpParameters drawn = gpParametersIn(parameters);
    model_.drawParameters(state, random, drawn);
    parameters = {drawn.mean, drawn.signalVariance, drawn.noiseVariance};
}

std::unique_ptr<Target> GpProblem::targetGiven(const Point& parameters) const {
    return std::make_unique<PlainTarget>(
        model_.tables(gpParametersIn(parameters), options_.blockSize));
}

std::size_t GpProblem::statisticCount() const {
    return std::size_t{3} * target_.size() +
           (options_.samplesParameters ? 2 * kParameterSeries.size() : 0);
}

void GpProblem::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    double previous = 0;
    for (int block = 0; block < target_.blocks(); ++block) {
        const Point& copy = chain.copyOfOwner(target_.owner(block, chain.options().workers));
        const auto [first, end] = target_.coordinates(block);
        for (int i = first; i < end; ++i) {
            const double offset = copy[i] - fixed_.mean[i];
            sums[3 * i + Offset] += offset;
            sums[3 * i + Squared] += offset * offset;
            sums[3 * i + TimesPrevious] += offset * std::exchange(previous, offset);
        }
    }
}

void GpProblem::estimate(std::span<const double> averages, const GibbsOptions& options,
                         Report& report) const {
    if (!options_.samplesParameters) {
        compareWith(fixed_, averages, options.workers, report);
        return;
    }
    const auto moments = averages.last(2 * kParameterSeries.size());
    for (std::size_t k = 0; k < kParameterSeries.size(); ++k) {
        const double variance = moments[kParameterSeries.size() + k] - moments[k] * moments[k];
        report.values[kParameterSeries[k]] = moments[k];
        report.values[std::string(kParameterSeries[k]) + "_sd"] =
            std::sqrt(std::max(0.0, variance));
    }
    compareWith(model_.posterior(gpParametersIn(moments)), averages, options.workers, report);
}

void GpProblem::compareWith(const GpPosterior& exact, std::span<const double> averages, int workers,
                            Report& report) const {
    const int points = target_.size();
    const auto offset = [&](int i) { return averages[3 * i + Offset]; };
    Point sd(points);
    Point ratios(points);
    double squaredErrors = 0;
    for (int i = 0; i < points; ++i) {
        sd[i] = std::sqrt(std::max(0.0, averages[3 * i + Squared] - offset(i) * offset(i)));
        ratios[i] = sd[i] / exact.sd[i];
        squaredErrors += std::pow((fixed_.mean[i] + offset(i) - exact.mean[i]) / exact.sd[i], 2);
    }
    report.values[series::kMeanError] = std::sqrt(squaredErrors / points);
    report.values[series::kLeastSdRatio] = std::ranges::min(ratios);
    report.values[series::kGreatestSdRatio] = std::ranges::max(ratios);

    for (int block = 1; block < target_.blocks(); ++block) {
        if (target_.owner(block, workers) == target_.owner(block - 1, workers)) continue;
        const int i = target_.coordinates(block).begin;
        const double covariance = averages[3 * i + TimesPrevious] - offset(i) * offset(i - 1);
        const double boundaries = workers - 1;
        report.values[series::kBoundaryCorrelation] +=
            covariance / (sd[i] * sd[i - 1]) / boundaries;
        report.values[series::kExactBoundaryCorrelation] +=
            exact.correlationWithNext[i - 1] / boundaries;
    }

    // A long function would be a blur, so its middle is shown.
    std::vector<int> shown(std::min(points, kMostBandPoints));
    std::iota(shown.begin(), shown.end(), (points - static_cast<int>(shown.size())) / 2);
    std::vector<double> band(BandRow::Count * shown.size());
    for (std::size_t k = 0; k < shown.size(); ++k) {
        const int i = shown[k];
        const std::array column{GpRegression::kSpacing * i,
                                model_.observed()[i],
                                exact.mean[i],
                                exact.sd[i],
                                fixed_.mean[i] + offset(i),
                                sd[i]};
        for (int row = 0; row < BandRow::Count; ++row) band[row * shown.size() + k] = column[row];
    }
    report.set(frames::kBand, {{BandRow::Count, std::ssize(shown)}, std::move(band)});
}

ExactErrors GpProblem::errorsIn(const Values& estimates) const {
    ExactErrors errors{errorOfMean(estimates),
                       errorOfCovariance(std::max(estimates.at(series::kGreatestSdRatio) - 1,
                                                  1 - estimates.at(series::kLeastSdRatio)),
                                         "the worst point's sd is {} off")};
    if (!estimates.contains(series::kBoundaryCorrelation)) return errors;
    errors.push_back({"the correlation across workers is {} off",
                      std::abs(estimates.at(series::kBoundaryCorrelation) -
                               estimates.at(series::kExactBoundaryCorrelation)),
                      0.05});
    return errors;
}

Report GpProblem::predict(const Sampler& sampler) const {
    if (target_.size() > kMostDenseDimensions || options_.samplesParameters) return {};
    SquareMatrix precision(target_.size());
    for (int row = 0; row < precision.size; ++row) {
        precision(row, row) = model_.diagonal(row, {});
        if (row > 0) precision(row, row - 1) = precision(row - 1, row) = model_.beside({});
    }
    return {.values = gaussianPredictions(precision, target_, sampler).values};
}

}  // namespace tempera
