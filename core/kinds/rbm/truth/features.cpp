

#include "kinds/rbm/truth/features.h"

#include <iterator>
#include <numeric>

#include "kinds/rbm/methods/exact_gradient.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/uses/clamped_chains.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

std::vector<float> columnMeans(const UnitMatrix& rows) {
    std::vector<int> timesOn(rows.columns());
    // A real value is on while it is above the data's mean.
    for (int row = 0; row < rows.rows(); ++row)
        forEachValue(rows[row],
                     [&](int column, float value) { timesOn[column] += value > 0 ? 1 : 0; });
    std::vector<float> means(timesOn.size());
    std::ranges::transform(timesOn, means.begin(),
                           [&](double count) { return static_cast<float>(count / rows.rows()); });
    return means;
}

// For each of the columns with each earlier one. NaN where either is constant.
std::vector<float> pairCorrelations(const UnitMatrix& rows, const std::vector<int>& columns) {
    Matrix centred(static_cast<int>(columns.size()), rows.rows());
    for (int k = 0; k < centred.rows(); ++k) {
        const std::span<float> values = centred.row(k);
        for (int row = 0; row < rows.rows(); ++row) values[row] = rows.value(row, columns[k]);
        const auto mean =
            static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) / rows.rows());
        for (float& value : values) value -= mean;
    }
    const auto product = [&](int first, int second) -> double {
        return kernels::dotRows(centred.row(first), centred.row(second));
    };
    std::vector<float> correlations;
    for (int second = 1; second < centred.rows(); ++second) {
        for (int first = 0; first < second; ++first) {
            const double spread = std::sqrt(product(first, first) * product(second, second));
            correlations.push_back(
                static_cast<float>(spread > 0 ? product(first, second) / spread : std::nan("")));
        }
    }
    return correlations;
}

bool namesFeatures(const TensorView<float>& pairs, const FrameSource& source) {
    for (int pair = 0; pair < pairs.extent(0); ++pair) {
        if (!areBelow(pairs.row(pair).first(2), source.data.shape.pixels())) return false;
    }
    return true;
}

}  // namespace

const Frame<float> frames::kFeatureMeans("feature_means", {{"data, model", 2}, pixelAxis()},
                                         "How often each feature is on, or above the data's mean.");
const Frame<float> frames::kFeaturePairs(
    "feature_pairs", {{"pair", FrameAxis::kAny}, {"column", 4}},
    "Two features, and their correlation in the data and in the model.", namesFeatures);

const Frame<float> frames::kDataComponents(
    "data_components", {{"example"}, {"x, y, share", 3}},
    "Training examples along their first two principal components.");
const Frame<float> frames::kSampleComponents("sample_components", {{"sample"}, {"x, y", 2}},
                                             "Samples of the model along the same.");

UnitMatrix samplesForFeatures(const Rbm& model, StreamKey key, ThreadPool& pool) {
    const FeatureSampling plan(model.layer(), model.hidden());
    if (plan.exact)
        return exactGradient({.chains = plan.chains})
            .start(model, {}, key)
            ->sample(model, {}, pool);

    Matrix nothingKnown(plan.chains, model.visible());
    for (int row = 0; row < plan.chains; ++row) std::ranges::fill(nothingKnown.row(row), NAN);
    ClampedChains chains(model, nothingKnown, key, plan.replicas);
    chains.cool(FeatureSampling::kCoolingSweeps, pool);
    UnitMatrix samples = model.layer().states(0);
    for (int sweep = 1; sweep <= plan.drawsEach * FeatureSampling::kSweepsApart; ++sweep) {
        chains.sweep(pool);
        if (sweep % FeatureSampling::kSweepsApart == 0)
            samples.append(chains.states(), {0, plan.chains});
    }
    return samples;
}

FeatureSampling::FeatureSampling(const VisibleLayer& visible, int hidden)
    : exact(summedUnits(visible, hidden) <= 12),
      chains(1.0 * visible.width() * hidden <= 20'000 ? 200 : 50),
      drawsEach(exact ? 1 : 5) {
    if (exact) {
        chains = 2000;
    } else if (wantsLadders(visible.width(), visible.reals())) {
        chains = 25;
        drawsEach = 40;
        replicas = ClampedChains::kUsualReplicas;
    }
}

FeatureComparison::FeatureComparison(const UnitMatrix& data)
    : means_(columnMeans(data)), paired_(data.columns()), components_(data, false) {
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
    constexpr int kMostPlaced = 500;
    std::vector<float> places;
    for (const int row : spreadOver(samples.rows(), kMostPlaced))
        std::ranges::copy(components_.placeOf(samples[row]), std::back_inserter(places));

    Report report;
    report.set(frames::kDataComponents, components_.dataFrame());
    report.set(frames::kSampleComponents, {{std::ssize(places) / 2, 2}, places});
    report.set(frames::kFeatureMeans, {{2, model.visible()}, std::move(means)});
    report.set(frames::kFeaturePairs, {{std::ssize(sampled), 4}, std::move(pairs)});
    return report;
}

}  // namespace tempera
