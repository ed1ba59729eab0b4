#pragma once

#include "kinds/rbm/truth/enumeration.h"

namespace tempera {

// The two halves of a Gibbs sweep, applied to whole distributions. Given h the visible layer falls
// into two independent halves, so each is one product of matrices. Both are linear, and so take
// differences of distributions too.
class ExactSweep {
public:
    explicit ExactSweep(const Parameters& model);  // It must be enumerable.

    const Distribution& hiddenTarget() const { return hidden_; }
    const Distribution& visibleTarget() const { return visible_; }

    Distribution toVisible(const Distribution& hidden) const;
    Distribution toHidden(Distribution visible) const;

private:
    int lowStates_;
    int highStates_;
    Distribution hidden_;
    Distribution visible_;
    // p(half | h) for the low and the high bits of v.
    std::vector<double> low_;          // [h][low]
    std::vector<double> high_;         // [h][high]
    std::vector<double> highByState_;  // [high][h]
};

}  // namespace tempera
