#pragma once

#include "async/gp_regression.h"
#include "studies/study.h"

namespace tempera {

// Gaussian-process regression. Estimates read each point from the worker that owns it.
class GpStudy final : public Study {
public:
    GpStudy(int points, int blockSize, double firstStart, std::uint64_t seed);

    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;

    std::size_t statisticCount() const override { return std::size_t{3} * target_.size(); }
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    Report predict(const GibbsOptions& options) const override;

private:
    GpRegression exact_;
    GaussianTarget target_;
    std::vector<int> traced_;
    double firstStart_;
};

}  // namespace tempera
