#pragma once

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"
#include "record/report.h"

namespace tempera {

namespace frames {
extern const Frame<float> kFeatureMeans;
extern const Frame<float> kFeaturePairs;
}  // namespace frames

// How a frozen copy of a model of this size is sampled for its features.
struct FeatureSampling {
    static constexpr int kCoolingSweeps = 50;
    static constexpr int kSweepsApart = 5;

    FeatureSampling(int visible, int hidden);

    bool exact;  // Independent draws. Otherwise Gibbs chains, cooled from noise.
    int chains;
    int drawsEach;
};

// The means and pairwise correlations of a model's samples, beside those of the training data.
class FeatureComparison {
public:
    static constexpr int kMostPaired = 40;  // The features that vary most.

    explicit FeatureComparison(const UnitMatrix& data);
    Report operator()(const Rbm& model, std::uint64_t seed, ThreadPool& pool) const;

private:
    std::vector<float> means_;
    std::vector<int> paired_;
    std::vector<float> correlations_;
};

}  // namespace tempera
