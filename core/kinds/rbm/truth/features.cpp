

#include "kinds/rbm/truth/features.h"

#include <iterator>
#include <numeric>

#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/model/chains.h"

namespace tempera {
namespace {

std::vector<float> columnMeans(const UnitMatrix& rows) {
    std::vector<int> timesOn(rows.columns());
    for (int row = 0; row < rows.rows(); ++row)
        forEachOn(rows.row(row), [&](int column) { ++timesOn[column]; });
    std::vector<float> means(timesOn.size());
    std::ranges::transform(timesOn, means.begin(),
                           [&](double count) { return static_cast<float>(count / rows.rows()); });
    return means;
}

// For each of the columns with each earlier one. NaN where either is constant.
std::vector<float> pairCorrelations(const UnitMatrix& rows, const std::vector<int>& columns) {
    UnitMatrix byColumn(static_cast<int>(columns.size()), rows.rows());
    for (int row = 0; row < rows.rows(); ++row) {
        for (int k = 0; k < byColumn.rows(); ++k) byColumn.set(k, row, rows(row, columns[k]));
    }
    const auto both = [&](int first, int second) {
        const BitRow bits = byColumn.row(first);
        return std::transform_reduce(bits.begin(), bits.end(), byColumn.row(second).begin(), 0.0,
                                     std::plus(),
                                     [](auto a, auto b) { return std::popcount(a & b); }) /
               rows.rows();
    };
    std::vector<float> correlations;
    for (int second = 1; second < byColumn.rows(); ++second) {
        for (int first = 0; first < second; ++first) {
            const double p = both(first, first);
            const double q = both(second, second);
            const double spread = std::sqrt(p * (1 - p) * q * (1 - q));
            correlations.push_back(static_cast<float>(
                spread > 0 ? (both(first, second) - p * q) / spread : std::nan("")));
        }
    }
    return correlations;
}

UnitMatrix samplesForFeatures(const Rbm& model, StreamKey key, ThreadPool& pool) {
    const FeatureSampling plan(model.visible(), model.hidden());
    if (plan.exact)
        return exactGradient({.chains = plan.chains})
            .start(model, {}, key)
            ->sample(model, {}, pool);

    Chains chains(model, std::vector<float>(plan.chains), key);
    const Range all{0, plan.chains};
    for (int sweep = 1; sweep <= FeatureSampling::kCoolingSweeps; ++sweep) {
        std::ranges::fill(chains.betas,
                          static_cast<float>(sweep) / FeatureSampling::kCoolingSweeps);
        chains.sweep(model, all, pool);
    }
    UnitMatrix samples(0, model.visible());
    for (int sweep = 1; sweep <= plan.drawsEach * FeatureSampling::kSweepsApart; ++sweep) {
        chains.sweep(model, all, pool);
        if (sweep % FeatureSampling::kSweepsApart == 0) samples.append(chains.visible, all);
    }
    return samples;
}

bool namesFeatures(const TensorView<float>& pairs, const FrameSource& source) {
    for (int pair = 0; pair < pairs.extent(0); ++pair) {
        if (!areBelow(pairs.row(pair).first(2), source.data.shape.pixels())) return false;
    }
    return true;
}

}  // namespace

const Frame<float> frames::kFeatureMeans("feature_means", {{"data, model", 2}, pixelAxis()},
                                         "How often each feature is on.");
const Frame<float> frames::kFeaturePairs(
    "feature_pairs", {{"pair", FrameAxis::kAny}, {"column", 4}},
    "Two features, and their correlation in the data and in the model.", namesFeatures);

FeatureSampling::FeatureSampling(int visible, int hidden)
    : exact(std::min(visible, hidden) <= 12),
      chains(1.0 * visible * hidden <= 20'000 ? 200 : 50),
      drawsEach(exact ? 1 : 5) {
    if (exact) chains = 2000;
}

FeatureComparison::FeatureComparison(const UnitMatrix& data)
    : means_(columnMeans(data)), paired_(data.columns()) {
    std::iota(paired_.begin(), paired_.end(), 0);
    std::ranges::sort(paired_, {}, [&](int column) {
        return std::pair(std::abs(means_[column] - 0.5F), column);
    });
    paired_.resize(std::min(data.columns(), kMostPaired));
    std::ranges::sort(paired_);
    correlations_ = pairCorrelations(data, paired_);
}

Report FeatureComparison::operator()(const Rbm& model, std::uint64_t seed, ThreadPool& pool) const {
    // The same random numbers each time, so that the dots move only when the model does.
    const UnitMatrix samples = samplesForFeatures(model, {seed, Purpose::Features}, pool);
    std::vector<float> means = means_;
    std::ranges::copy(columnMeans(samples), std::back_inserter(means));

    const std::vector<float> sampled = pairCorrelations(samples, paired_);
    std::vector<float> pairs;
    for (std::size_t second = 1, pair = 0; second < paired_.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first, ++pair) {
            pairs.insert(pairs.end(),
                         {static_cast<float>(paired_[first]), static_cast<float>(paired_[second]),
                          correlations_[pair], sampled[pair]});
        }
    }
    Report report;
    report.set(frames::kFeatureMeans, {{2, model.visible()}, std::move(means)});
    report.set(frames::kFeaturePairs, {{std::ssize(sampled), 4}, std::move(pairs)});
    return report;
}

}  // namespace tempera
