#include "kinds/gibbs/estimates.h"

namespace tempera {
namespace {

std::vector<double> averagesBetween(std::span<const double> before, std::span<const double> after) {
    std::vector<double> averages(after.size() - 1);
    for (std::size_t k = 0; k < averages.size(); ++k)
        averages[k] = (after[k + 1] - before[k + 1]) / (after[0] - before[0]);
    return averages;
}

}  // namespace

Estimates::Estimates(std::size_t statistics)
    : sums_(1 + statistics),
      sumsAtBurnIn_(sums_),
      earlier_(batchesFor(statistics), static_cast<int>(sums_.size())) {}

// A large target's would outweigh its chains.
int Estimates::batchesFor(std::size_t statistics) {
    return statistics > 10'000 ? 12 : 32;
}

void Estimates::count() {
    sums_[0] += 1;
    earlier_.add(sums_);
}

std::vector<double> Estimates::averages(bool dropsBurnIn) const {
    return averagesBetween(dropsBurnIn ? sumsAtBurnIn_ : std::vector<double>(sums_.size()), sums_);
}

ExactErrors Estimates::errors(const Problem& problem, const GibbsOptions& options,
                              bool dropsBurnIn) const {
    if (isEmpty()) return {};
    const auto errorsOf = [&](const std::vector<double>& means) {
        Report estimates;
        problem.estimate(means, options, estimates);
        return problem.errorsIn(estimates.values);
    };
    const double dropped = dropsBurnIn ? sumsAtBurnIn_[0] : 0;
    std::vector<ExactErrors> batches;
    const int last = earlier_.size() - 1;
    int first = last;
    for (; first > 0 && earlier_[first - 1][0] >= dropped; --first)
        batches.push_back(errorsOf(averagesBetween(earlier_[first - 1], earlier_[first])));

    ExactErrors errors = errorsOf(averages(dropsBurnIn));
    setNoise(errors, batches,
             batches.empty() ? errors : errorsOf(averagesBetween(earlier_[first], earlier_[last])),
             static_cast<double>(earlier_.stride()) / (sums_[0] - dropped));
    return errors;
}

void Estimates::archive(const Archive& archive) {
    archive.field("sums", sums_);
    archive.field("sums_at_burn_in", sumsAtBurnIn_);
    if (archive.lacks("earlier_sums/values")) {
        earlier_ = Estimates(sums_.size() - 1).earlier_;
    } else {
        earlier_.archive(archive.section("earlier_sums"));
    }
}

}  // namespace tempera
