#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Vehtari, Gelman, Simpson, Carpenter and Buerkner 2021: "Rank-normalization, folding, and
// localization: an improved R-hat for assessing convergence of MCMC".
namespace tempera {

// One variable: the draws of each chain.
using Draws = std::vector<std::vector<double>>;

// The values are stored in run files: add to the end, never renumber.
enum class ChainVerdict : std::uint8_t { Ok, NotMixed, TooFewDraws, Stuck, Constant, NotFinite };
std::string_view nameOf(ChainVerdict verdict);  // ok, not-mixed, too-few-draws and so on

// By default, what the paper recommends.
struct MixingLimits {
    double mostRhat = 1.01;
    double leastEssPerChain = 100;
};

// A number that is not defined for these draws is NaN.
struct Diagnosis {
    int chains = 0;
    std::int64_t draws = 0;  // In each chain; longer chains are cut to the shortest.
    double mean = 0;
    double sd = 0;
    double rhat = 0;
    double essBulk = 0;
    double essTail = 0;
    double mcseMean = 0;
    ChainVerdict verdict = ChainVerdict::Ok;
    std::string reason;  // One clause in plain words.
};

Diagnosis diagnose(const Draws& draws, const MixingLimits& limits = {});

// For each chain, the share of its draws in each of `bins` equal ranges of the pooled ranks. Tied
// draws are spread evenly over the ranks that they share. NaN if a draw is not finite.
std::vector<std::vector<double>> rankHistogram(const Draws& draws, int bins);

}  // namespace tempera
