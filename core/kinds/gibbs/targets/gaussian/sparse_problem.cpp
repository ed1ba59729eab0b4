

#include "kinds/gibbs/targets/gaussian/sparse_problem.h"

#include <fmt/format.h>

namespace tempera {
namespace {

// A conditional sd is never above the marginal one, so this errs low.
double largestConditionalSd(const SparseGaussian& model) {
    double least = model.diagonal(0);
    for (int row = 1; row < std::ssize(model.precision); ++row)
        least = std::min(least, model.diagonal(row));
    return 1 / std::sqrt(least);
}

}  // namespace

SparseProblem::SparseProblem(std::shared_ptr<const SparseGaussian> model, int blockSize,
                             double firstStart)
    : model_(std::move(model)),
      target_(model_->precision, Point(model_->precision.size()), blockSize,
              10 * largestConditionalSd(*model_)),
      traced_(model_->variances.data(), std::min<std::size_t>(4, model_->variances.size())),
      firstStart_(firstStart) {}

std::vector<Variable> SparseProblem::variables() const {
    std::vector<Variable> variables;
    for (const auto& [row, variance] : traced_)
        variables.push_back({fmt::format("x{}", row + 1), 0, std::sqrt(variance)});
    variables.push_back({"Energy per coordinate"});
    return variables;
}

void SparseProblem::trace(const Point& state, std::span<float> values) const {
    for (std::size_t k = 0; k < traced_.size(); ++k)
        values[k] = static_cast<float>(state[traced_[k].first]);
    values.back() =
        static_cast<float>(std::min(model_->quadratic(state) / 2 / target_.size(), 1e38));
}

Point SparseProblem::start(int chain, QuickRandom& random) const {
    Point state(target_.size(), firstStart_);
    for (int row = 0; row < target_.size() && chain > 0; ++row)
        state[row] =
            ((chain % 2 == 0 ? 3 : -3) + random.normal()) / std::sqrt(model_->diagonal(row));
    return state;
}

void SparseProblem::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    const double weight = 1 / static_cast<double>(chain.copies().size());
    for (const Point& x : chain.copies()) {
        sums[0] += weight * model_->quadratic(x) / target_.size();
        for (std::size_t k = 1; const auto& [row, variance] : model_->variances)
            sums[k++] += weight * x[row] * x[row] / variance;
    }
}

void SparseProblem::estimate(std::span<const double> averages, const GibbsOptions& /*options*/,
                             Report& report) const {
    report.values[series::kEnergyError] = std::abs(averages[0] - 1);
    if (model_->variances.empty()) return;
    report.values[series::kVarianceRatio] = std::reduce(averages.begin() + 1, averages.end()) /
                                            static_cast<double>(model_->variances.size());
}

ExactErrors SparseProblem::errorsIn(const Values& estimates) const {
    if (model_->variances.empty()) return {errorOfEnergy(estimates)};
    return {errorOfEnergy(estimates),
            errorOfCovariance(std::abs(estimates.at(series::kVarianceRatio) - 1),
                              "the variances are {} off")};
}

}  // namespace tempera
