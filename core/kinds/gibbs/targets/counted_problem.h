#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/targets/problem.h"
#include "kinds/gibbs/targets/target.h"
#include "record/report.h"

namespace tempera {

namespace frames {
extern const Frame<double> kFrequencies;
}  // namespace frames

// A discrete target whose states fall into the cells of a small table, each with a known
// probability. Frequencies pool every worker's own copy.
class CountedProblem : public Problem {
public:
    std::size_t statisticCount() const override { return exact_.size(); }
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    ExactErrors errorsIn(const Values& estimates) const override;

protected:
    // Weights in any scale, row by row. Until this is called, nothing is counted.
    void setExact(std::vector<double> weights, int columns);
    virtual int cellOf(const Point& state) const = 0;

private:
    std::vector<double> exact_;
    int columns_ = 1;
};

}  // namespace tempera
