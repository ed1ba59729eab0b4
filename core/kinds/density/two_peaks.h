#pragma once

#include <optional>

#include "mcmc/tempering/ladder.h"
#include "record/archive.h"

namespace tempera {

// Two normal densities of width 1, at plus and minus half the gap.
struct TwoPeaks {
    double gap = 0;
    double rightWeight = 0.5;

    double energy(double x) const;  // Minus the logarithm of the density.
    double shareBelow(double x) const;
    double reach() const { return gap / 2 + 4; }  // Next to nothing lies further out.

    bool operator==(const TwoPeaks&) const = default;
};

struct PeakWalkOptions {
    TwoPeaks target;
    double step = 1;                 // The proposal's standard deviation at beta = 1.
    std::vector<double> betas{1.0};  // More than one make a ladder.
    int chains = 1;

    bool operator==(const PeakWalkOptions&) const = default;
};

// Random-walk Metropolis at each temperature, and swaps between them. Chains start on the left and
// the right peak in turn.
class PeakWalkers {
public:
    PeakWalkers(PeakWalkOptions options, StreamKey key);

    void advance();
    // Each walker goes on from where the other's cold one of its chain is.
    void takeOver(const PeakWalkers& previous);

    const PeakWalkOptions& options() const { return options_; }
    double position(int chain, int rung = 0) const {
        return positions_[rung * options_.chains + chain];
    }
    const std::optional<Ladder>& ladder() const { return ladder_; }

    void archive(const Archive& archive);

private:
    PeakWalkOptions options_;
    QuickRandom random_;
    std::vector<double> positions_;  // Numbered as a Ladder's replicas.
    std::vector<double> energies_;
    std::optional<Ladder> ladder_;
};

}  // namespace tempera
