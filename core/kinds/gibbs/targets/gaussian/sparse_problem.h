#pragma once

#include <memory>

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/targets/gaussian/sparse_gaussian.h"
#include "kinds/gibbs/targets/problem.h"
#include "record/report.h"

namespace tempera {

// A large Gaussian with mean zero. Whatever its precision, x'Jx averages the number of coordinates.
class SparseProblem final : public Problem {
public:
    SparseProblem(std::shared_ptr<const SparseGaussian> model, int blockSize, double firstStart);

    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;

    std::size_t statisticCount() const override { return 1 + model_->variances.size(); }
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    ExactErrors errorsIn(const Values& estimates) const override;

private:
    std::shared_ptr<const SparseGaussian> model_;
    GaussianTarget target_;
    std::span<const std::pair<int, double>> traced_;
    double firstStart_;
};

}  // namespace tempera
