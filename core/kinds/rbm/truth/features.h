#pragma once

#include "kinds/rbm/model/model.h"
#include "kinds/rbm/truth/state_map.h"
#include "record/report.h"

namespace tempera {

namespace frames {
extern const Frame<float> kFeatureMeans;
extern const Frame<float> kFeaturePairs;
extern const Frame<float> kDataComponents;
extern const Frame<float> kSampleComponents;
}  // namespace frames

// How a frozen copy of a model of this size is sampled for its features.
struct FeatureSampling {
    static constexpr int kCoolingSweeps = 50;
    static constexpr int kSweepsApart = 5;

    FeatureSampling(const VisibleLayer& visible, int hidden);

    bool exact;  // Independent draws. Otherwise Gibbs chains, cooled from noise.
    int chains;
    int drawsEach;
    int replicas = 1;  // With several, each chain is the cold end of a ladder.
};

UnitMatrix samplesForFeatures(const Rbm& model, StreamKey key, ThreadPool& pool);

// The means, pairwise correlations and principal components of a model's samples, beside those of
// the training data.
class FeatureComparison {
public:
    static constexpr int kMostPaired = 40;  // The features that vary most.

    explicit FeatureComparison(const UnitMatrix& data);
    Report operator()(const Rbm& model, std::uint64_t seed, ThreadPool& pool) const;

private:
    std::vector<float> means_;
    std::vector<int> paired_;
    std::vector<float> correlations_;
    StateMap components_;
};

}  // namespace tempera
