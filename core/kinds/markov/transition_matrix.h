#pragma once

#include <span>
#include <vector>

#include "numeric/quick_random.h"

namespace tempera {

// The transition matrix of a chain on a few states. Row i holds the probabilities of going from i.
class TransitionMatrix {
public:
    static constexpr int kMostStates = 6;

    // Row after row. Throws InputError, whose words go on from the name of the matrix's setting.
    explicit TransitionMatrix(std::vector<double> entries);

    int states() const { return states_; }
    double operator()(int from, int to) const { return entries_[from * states_ + to]; }

    int next(int state, QuickRandom& random) const;
    std::vector<double> after(std::span<const double> law) const;  // One step on.

    // The shares of time in the long run. They depend on the start only if the chain is reducible.
    std::vector<double> stationary(std::span<const double> start) const;
    // The largest modulus among the eigenvalues, with a single 1 left out.
    double secondEigenvalue(std::span<const double> stationary) const;
    // The largest difference between the flows i to j and j to i. Zero is detailed balance.
    double netFlow(std::span<const double> stationary) const;

private:
    int states_;
    std::vector<double> entries_;
};

}  // namespace tempera
