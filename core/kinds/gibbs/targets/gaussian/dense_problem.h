#pragma once

#include "kinds/gibbs/targets/gaussian/gaussian_target.h"
#include "kinds/gibbs/targets/gaussian/square_matrix.h"
#include "kinds/gibbs/targets/problem.h"

namespace tempera {

inline constexpr int kMostDenseDimensions = 300;

namespace series {
inline constexpr const char* kKlDivergence = "kl_divergence";
inline constexpr const char* kDominanceRadius = "dominance_radius";
inline constexpr const char* kPredictedCovarianceError = "predicted_covariance_error";
inline constexpr const char* kPredictedVarianceRatio = "predicted_variance_ratio";
}  // namespace series

namespace frames {
extern const Frame<double> kCovariance;
extern const Frame<double> kPredictedCovariance;
extern const Frame<double> kMarginals;
}  // namespace frames

// Where the first chain of any Gaussian target starts.
extern const Key<double> kFirstStart;

// A Gaussian with mean zero. Estimates pool every worker's own copy.
class DenseProblem final : public Problem {
public:
    // The first chain starts with every coordinate at `firstStart`.
    DenseProblem(SquareMatrix precision, int blockSize, double firstStart);

    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;

    std::size_t statisticCount() const override;
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    ExactErrors errorsIn(const Values& estimates) const override;
    Report predict(const Sampler& sampler) const override;

private:
    double sdOf(int coordinate) const { return std::sqrt(covariance_(coordinate, coordinate)); }
    Tensor<double> marginalsFrom(std::span<const double> shares) const;

    SquareMatrix precision_;
    SquareMatrix covariance_;
    GaussianTarget target_;
    int traced_;  // The first coordinates.
    double firstStart_;
};

// The closed forms for a Gaussian target with this precision.
Report gaussianPredictions(const SquareMatrix& precision, const Target& target,
                           const Sampler& sampler);

}  // namespace tempera
