#include "studies/gp_study.h"

#include <fmt/core.h>

#include "studies/gaussian_study.h"
#include "studies/trace_tracks.h"

namespace tempera {
namespace {

constexpr int kTracedPoints = 5;
constexpr int kMostBandPoints = 600;

// Statistics come three to a point, and are taken about the exact mean to keep their precision.
enum GpStatistic : std::uint8_t { Offset, Squared, TimesPrevious };

}  // namespace

GpStudy::GpStudy(int points, int blockSize, double firstStart, std::uint64_t seed)
    : exact_(points, seed),
      target_(exact_.precision, exact_.shift, blockSize),
      traced_(spreadOver(points, kTracedPoints)),
      firstStart_(firstStart) {}

std::vector<Variable> GpStudy::variables() const {
    std::vector<Variable> variables;
    variables.reserve(traced_.size());
    for (const int i : traced_) {
        variables.push_back(
            {fmt::format("f({:.2f})", GpRegression::kSpacing * i), exact_.mean[i], exact_.sd[i]});
    }
    return variables;
}

void GpStudy::trace(const Point& state, std::span<float> values) const {
    for (std::size_t k = 0; k < traced_.size(); ++k)
        values[k] = static_cast<float>(state[traced_[k]]);
}

Point GpStudy::start(int chain, QuickRandom& random) const {
    Point state(target_.size(), firstStart_);
    if (chain == 0) return state;
    for (double& value : state) value = (chain % 2 == 0 ? 1 : -1) + random.normal() / 2;
    return state;
}

void GpStudy::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    double previous = 0;
    for (int block = 0; block < target_.blocks(); ++block) {
        const Point& copy = chain.copyOf(target_.owner(block, chain.options().workers));
        const auto [first, end] = target_.coordinates(block);
        for (int i = first; i < end; ++i) {
            const double offset = copy[i] - exact_.mean[i];
            sums[3 * i + Offset] += offset;
            sums[3 * i + Squared] += offset * offset;
            sums[3 * i + TimesPrevious] += offset * std::exchange(previous, offset);
        }
    }
}

void GpStudy::estimate(std::span<const double> averages, const GibbsOptions& options,
                       Report& report) const {
    const int points = target_.size();
    const auto offset = [&](int i) { return averages[3 * i + Offset]; };
    Point sd(points);
    Point ratios(points);
    double squaredErrors = 0;
    for (int i = 0; i < points; ++i) {
        sd[i] = std::sqrt(std::max(0.0, averages[3 * i + Squared] - offset(i) * offset(i)));
        ratios[i] = sd[i] / exact_.sd[i];
        squaredErrors += std::pow(offset(i) / exact_.sd[i], 2);
    }
    report.values[tracks::kMeanError] = std::sqrt(squaredErrors / points);
    report.values[tracks::kLeastSdRatio] = std::ranges::min(ratios);
    report.values[tracks::kGreatestSdRatio] = std::ranges::max(ratios);

    for (int block = 1; block < target_.blocks(); ++block) {
        if (target_.owner(block, options.workers) == target_.owner(block - 1, options.workers))
            continue;
        const int i = target_.coordinates(block).begin;
        const double covariance = averages[3 * i + TimesPrevious] - offset(i) * offset(i - 1);
        const double boundaries = options.workers - 1;
        report.values[tracks::kBoundaryCorrelation] +=
            covariance / (sd[i] * sd[i - 1]) / boundaries;
        report.values[tracks::kExactBoundaryCorrelation] +=
            exact_.correlationWithNext[i - 1] / boundaries;
    }

    const std::vector<int> shown = spreadOver(points, kMostBandPoints);
    std::vector<double> band(tracks::Rows * shown.size());
    for (std::size_t k = 0; k < shown.size(); ++k) {
        const int i = shown[k];
        const std::array column{GpRegression::kSpacing * i,
                                exact_.observed[i],
                                exact_.mean[i],
                                exact_.sd[i],
                                exact_.mean[i] + offset(i),
                                sd[i]};
        for (int row = 0; row < tracks::Rows; ++row) band[row * shown.size() + k] = column[row];
    }
    report.frames[tracks::kBand] = {{tracks::Rows, std::ssize(shown)}, std::move(band)};
}

Report GpStudy::predict(const GibbsOptions& options) const {
    if (target_.size() > kMostDenseDimensions) return {};
    Square precision(target_.size());
    for (int row = 0; row < precision.size; ++row) {
        for (const auto& [column, value] : exact_.precision[row]) precision(row, column) = value;
    }
    return {.values = gaussianPredictions(precision, target_, options).values};
}

}  // namespace tempera
