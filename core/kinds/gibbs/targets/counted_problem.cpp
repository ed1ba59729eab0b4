#include "kinds/gibbs/targets/counted_problem.h"

namespace tempera {

const Frame<double> frames::kFrequencies("frequencies", {{"sampled, true", 2}, {"row"}, {"column"}},
                                         "The share of each cell of a discrete target's table.");

void CountedProblem::setExact(std::vector<double> weights, int columns) {
    exact_ = std::move(weights);
    columns_ = columns;
    const double total = std::reduce(exact_.begin(), exact_.end());
    for (double& weight : exact_) weight /= total;
}

void CountedProblem::addStatistics(const GibbsChain& chain, std::span<double> sums) const {
    if (exact_.empty()) return;
    for (const Point& copy : chain.copies())
        sums[cellOf(copy)] += 1 / static_cast<double>(chain.copies().size());
}

void CountedProblem::estimate(std::span<const double> averages, const GibbsOptions& /*options*/,
                              Report& report) const {
    if (exact_.empty()) return;
    double distance = 0;
    for (std::size_t cell = 0; cell < exact_.size(); ++cell)
        distance += std::abs(averages[cell] - exact_[cell]) / 2;
    report.values[series::kTotalVariation] = distance;
    std::vector<double> both(averages.begin(), averages.end());
    both.insert(both.end(), exact_.begin(), exact_.end());
    report.set(frames::kFrequencies,
               {{2, std::ssize(exact_) / columns_, columns_}, std::move(both)});
}

ExactErrors CountedProblem::errorsIn(const Values& estimates) const {
    if (exact_.empty()) return {};
    return {{"the total variation is {}", estimates.at(series::kTotalVariation), 0.03}};
}

}  // namespace tempera
