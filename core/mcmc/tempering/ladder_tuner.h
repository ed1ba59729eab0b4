#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "record/archive.h"

namespace tempera {

// Betas with the same ends, between which the rejection rates add up evenly (Syed and others,
// non-reversible parallel tempering). `rejections` has one rate for each pair of neighbours.
std::vector<double> betasOfEvenRejection(std::span<const double> betas,
                                         std::span<const double> rejections);

// About twice the barrier, the sum of the rejection rates, is an efficient number of pairs.
int suggestedReplicas(double barrier);

// Respaces a ladder after each round of scans. Rounds double in length, up to a limit.
class LadderTuner {
public:
    LadderTuner(int pairs, std::int64_t longestRound);

    // The probability of acceptance has less noise than the outcome.
    void observe(int pair, double chance);
    // True if the scan ended a round; `betas` are then new.
    bool endScan(std::vector<double>& betas);

    void archive(const Archive& archive);

private:
    static constexpr std::int64_t kFirstRound = 32;

    std::int64_t longestRound_;
    std::int64_t round_;
    std::int64_t scans_ = 0;  // In this round.
    std::vector<double> rejected_;
    std::vector<double> tried_;
};

}  // namespace tempera
