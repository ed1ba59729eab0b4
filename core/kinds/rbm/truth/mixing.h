#pragma once

#include "kinds/rbm/truth/exact_sweep.h"
#include "numeric/thread_pool.h"

// How fast block Gibbs sampling of a small model forgets its start. Both answers come from Lanczos'
// method on the symmetrised kernel from h to h, and so cost some tens of exact sweeps.
namespace tempera {

// Double precision cannot tell longer times apart.
inline constexpr double kLongestRelaxation = 1e12;

// 1 / (1 - the second eigenvalue), in sweeps, to within 1%.
double relaxationTime(const ExactSweep& sweep, const ThreadPool& pool);

// The distribution of v after any number of sweeps, to within 1e-5 in total variation.
class BurnIn {
public:
    BurnIn(const ExactSweep& sweep, Distribution start, const ThreadPool& pool);

    const Distribution& target() const { return target_; }
    Distribution after(std::int64_t sweeps) const;

private:
    Distribution target_;
    std::vector<Distribution> first_;  // The first few are taken one by one.
    // From there, the distance from the target is a sum of parts that shrink at their own rates.
    std::vector<Distribution> basis_;
    std::vector<double> rates_;
    std::vector<std::vector<double>> parts_;  // In terms of the basis.
};

}  // namespace tempera
