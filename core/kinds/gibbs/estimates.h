#pragma once

#include "kinds/gibbs/targets/problem.h"
#include "record/thinned.h"

namespace tempera {

// Sums of a problem's statistics along one chain, with enough of their history for batch means.
class Estimates {
public:
    explicit Estimates(std::size_t statistics = 0);
    static int batchesFor(std::size_t statistics);

    // Add one observation's statistics to these, and then count it.
    std::span<double> sums() { return std::span(sums_).subspan(1); }
    void count();
    void endBurnIn() { sumsAtBurnIn_ = sums_; }

    bool isEmpty() const { return sums_.size() == 1 || sums_[0] == 0; }
    bool hasPassedBurnIn() const { return sums_[0] > sumsAtBurnIn_[0]; }
    std::vector<double> averages(bool dropsBurnIn) const;
    ExactErrors errors(const Problem& problem, const GibbsOptions& options, bool dropsBurnIn) const;

    void archive(const Archive& archive);

private:
    // Each has the number of observations, and then the statistics.
    std::vector<double> sums_;
    std::vector<double> sumsAtBurnIn_;
    Thinned<double> earlier_;
};

}  // namespace tempera
