#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tempera {

// The halves of all chains, and the two statistics that compare them. Both are NaN if all values
// are equal.
class HalfChains {
public:
    // Two or more halves of `length` values each, at least 2, laid end to end.
    HalfChains(std::vector<double> values, std::size_t length);

    double rhat() const;  // Infinite if the halves differ and none of them moves.
    double ess() const;   // NaN for halves of fewer than 3 values.

private:
    std::span<const double> half(std::size_t index) const;
    double correlationAt(std::size_t lag, std::vector<double>& transformed) const;

    std::vector<double> centred_;
    std::size_t length_;
    std::size_t halves_;
    double withinVariance_ = 0;  // The paper's W.
    double pooledVariance_ = 0;  // Its var+.
};

}  // namespace tempera
