

#include "kinds/gibbs/targets/gaussian/dense_problem.h"

#include <fmt/format.h>

#include <numbers>

#include "kinds/gibbs/targets/gaussian/gaussian_theory.h"
#include "kinds/gibbs/targets/gaussian/precisions.h"

namespace tempera {
namespace {

constexpr int kMostTracedCoordinates = 8;
constexpr int kMostShownCoordinates = 16;
constexpr int kMarginalBins = 48;
constexpr double kMarginalReach = 6;  // In true standard deviations, each way.

double largestSdOf(const SquareMatrix& covariance) {
    double variance = 0;
    for (int row = 0; row < covariance.size; ++row)
        variance = std::max(variance, covariance(row, row));
    return std::sqrt(variance);
}

// The relative error with every coordinate in units of its true sd, so that none can hide the
// others.
double scaledError(SquareMatrix estimate, const SquareMatrix& truth) {
    SquareMatrix correlation = truth;
    for (int row = 0; row < truth.size; ++row) {
        for (int column = 0; column < truth.size; ++column) {
            const double unit = std::sqrt(truth(row, row) * truth(column, column));
            estimate(row, column) /= unit;
            correlation(row, column) /= unit;
        }
    }
    return relativeError(estimate, correlation);
}

// The leading corner of each matrix.
Tensor<double> stackedCorners(std::initializer_list<const SquareMatrix*> matrices) {
    const int shown = std::min((*matrices.begin())->size, kMostShownCoordinates);
    std::vector<double> values;
    for (const SquareMatrix* matrix : matrices) {
        for (int row = 0; row < shown; ++row) {
            const auto first = matrix->values.begin() + row * matrix->size;
            values.insert(values.end(), first, first + shown);
        }
    }
    return {{std::ssize(matrices), shown, shown}, std::move(values)};
}

// Its last two axes make a matrix of at least two rows.
bool isSquare(const TensorView<double>& frame, const FrameSource& /*source*/) {
    return frame.shape.back() >= 2 && frame.shape.back() == frame.shape[frame.shape.size() - 2];
}

}  // namespace

const Frame<double> frames::kCovariance("covariance", {{"sampled, true", 2}, {"row"}, {"column"}},
                                        "The covariance of up to 16 first coordinates.", isSquare);
const Frame<double> frames::kPredictedCovariance("predicted_covariance", {{"row"}, {"column"}},
                                                 "The same as theory predicts it.", isSquare);
const Frame<double> frames::kMarginals(
    "marginals", {{"variable"}, {"x, sampled, true", 3}, {"bin"}},
    "The density of each traced coordinate.", [](const auto& frame, const FrameSource& source) {
        return frame.extent(2) >= 2 && frame.extent(0) <= std::ssize(source.data.variables);
    });

const Key<double> kFirstStart(
    {.key = "target.start",
     .label = "Start",
     .fallback = 0.0,
     .least = -1e4,
     .most = 1e4,
     .help = "Every coordinate of a Gaussian target's first chain starts here."});

DenseProblem::DenseProblem(SquareMatrix precision, int blockSize, double firstStart)
    : precision_(std::move(precision)),
      covariance_(inverseOf(precision_)),
      target_(nonZerosOf(precision_), Point(precision_.size), blockSize, largestSdOf(covariance_)),
      traced_(std::min(precision_.size, kMostTracedCoordinates)),
      firstStart_(firstStart) {}

std::vector<Variable> DenseProblem::variables() const {
    std::vector<Variable> variables;
    variables.reserve(traced_ + 1);
    for (int i = 0; i < traced_; ++i) variables.push_back({fmt::format("x{}", i + 1), 0, sdOf(i)});
    variables.push_back({"Energy"});
    return variables;
}

void DenseProblem::trace(const Point& state, std::span<float> values) const {
    for (int k = 0; k < traced_; ++k) values[k] = static_cast<float>(state[k]);
    double energy = 0;
    for (int row = 0; row < precision_.size; ++row) {
        double product = precision_(row, row) * state[row] / 2;
        for (int column = 0; column < row; ++column)
            product += precision_(row, column) * state[column];
        energy += product * state[row];
    }
    values.back() = static_cast<float>(std::min(energy, 1e38));
}

// The other chains start at draws from the target, spread to twice its width.
Point DenseProblem::start(int chain, QuickRandom& random) const {
    Point state(precision_.size, firstStart_);
    if (chain == 0) return state;
    const GaussianTarget whole(nonZerosOf(precision_), Point(precision_.size), precision_.size);
    whole.draw(0, Point(precision_.size), random, state);
    for (double& value : state) value *= 2;
    return state;
}

// The coordinates, their products, and a histogram of each traced one.
std::size_t DenseProblem::statisticCount() const {
    return precision_.size + precision_.values.size() + traced_ * kMarginalBins;
}

void DenseProblem::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    const int size = precision_.size;
    const auto products = sums.subspan(size, precision_.values.size());
    const auto bins = sums.last(traced_ * kMarginalBins);
    const double weight = 1 / static_cast<double>(chain.copies().size());
    for (const Point& x : chain.copies()) {
        for (int row = 0; row < size; ++row) {
            const double weighted = weight * x[row];
            sums[row] += weighted;
            for (int column = 0; column <= row; ++column)
                products[row * size + column] += weighted * x[column];
        }
        for (int k = 0; k < traced_; ++k) {
            const double place = (x[k] / sdOf(k) / kMarginalReach + 1) / 2;
            if (place >= 0 && place < 1)
                bins[k * kMarginalBins + static_cast<int>(place * kMarginalBins)] += weight;
        }
    }
}

Tensor<double> DenseProblem::marginalsFrom(std::span<const double> shares) const {
    constexpr double kWidth = 2 * kMarginalReach / kMarginalBins;
    std::vector<double> values(traced_ * 3 * kMarginalBins);
    for (int k = 0; k < traced_; ++k) {
        const double sd = sdOf(k);
        for (int bin = 0; bin < kMarginalBins; ++bin) {
            const double z = (bin + 0.5) * kWidth - kMarginalReach;
            double* column = &values[k * 3 * kMarginalBins + bin];
            column[0] = z * sd;
            column[kMarginalBins] = shares[k * kMarginalBins + bin] / (kWidth * sd);
            column[2 * kMarginalBins] =
                std::exp(-z * z / 2) / (sd * std::sqrt(2 * std::numbers::pi));
        }
    }
    return {{traced_, 3, kMarginalBins}, std::move(values)};
}

void DenseProblem::estimate(std::span<const double> averages, const GibbsOptions& /*options*/,
                            Report& report) const {
    const int size = precision_.size;
    SquareMatrix measured(size);
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column <= row; ++column) {
            measured(row, column) = measured(column, row) =
                averages[size + row * size + column] - averages[row] * averages[column];
        }
    }
    double offsets = 0;
    for (int row = 0; row < size; ++row) offsets += std::pow(averages[row] / sdOf(row), 2);
    report.values[series::kMeanError] = std::sqrt(offsets / size);
    report.values[series::kCovarianceError] = relativeError(measured, covariance_);
    report.values[series::kScaledError] = scaledError(measured, covariance_);
    report.values[series::kVarianceRatio] = measured.trace() / covariance_.trace();
    report.values[series::kKlDivergence] = klDivergence(measured, precision_);
    report.set(frames::kCovariance, stackedCorners({&measured, &covariance_}));
    report.set(frames::kMarginals, marginalsFrom(averages.last(traced_ * kMarginalBins)));
}

ExactErrors DenseProblem::errorsIn(const Values& estimates) const {
    return {errorOfCovariance(estimates.at(series::kScaledError)),
            errorOfMean(estimates),
            {"the KL divergence is {}", estimates.at(series::kKlDivergence),
             0.002 * std::max(40, precision_.size), ExactError::Square}};
}

Report DenseProblem::predict(const Sampler& sampler) const {
    return gaussianPredictions(precision_, target_, sampler);
}

Report gaussianPredictions(const SquareMatrix& precision, const Target& target,
                           const Sampler& sampler) {
    const GibbsOptions& options = sampler.options;
    Report report{.values = {{series::kDominanceRadius, dominanceRadius(precision)}}};
    if (options.isAsynchronous()) return report;
    const RoundTheory theory =
        options.timing == GibbsOptions::Sequential
            ? synchronousTheory(precision, target, 1, 1)
            : synchronousTheory(precision, target, options.workers, sampler.sweepsPerRound);
    report.values[series::kSpectralRadius] = theory.spectralRadius;
    if (theory.covariance) {
        const SquareMatrix truth = inverseOf(precision);
        report.values[series::kPredictedCovarianceError] = relativeError(*theory.covariance, truth);
        report.values[series::kPredictedScaledError] = scaledError(*theory.covariance, truth);
        report.values[series::kPredictedVarianceRatio] = theory.covariance->trace() / truth.trace();
        Tensor<double> corner = stackedCorners({&*theory.covariance});
        corner.shape.erase(corner.shape.begin());
        report.set(frames::kPredictedCovariance, std::move(corner));
    }
    return report;
}

}  // namespace tempera
