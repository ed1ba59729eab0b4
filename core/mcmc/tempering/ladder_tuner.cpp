

#include "mcmc/tempering/ladder_tuner.h"

#include <cmath>

namespace tempera {

std::vector<double> betasOfEvenRejection(std::span<const double> betas,
                                         std::span<const double> rejections) {
    // A pair that never rejects still gets some room, so that the betas keep falling.
    constexpr double kLeastRejection = 1e-3;
    std::vector<double> cumulative{0};
    for (const double rate : rejections)
        cumulative.push_back(cumulative.back() + std::max(rate, kLeastRejection));

    std::vector<double> spaced(betas.begin(), betas.end());
    const std::size_t pairs = rejections.size();
    for (std::size_t rung = 1, pair = 0; rung < pairs; ++rung) {
        const double height =
            cumulative.back() * static_cast<double>(rung) / static_cast<double>(pairs);
        while (cumulative[pair + 1] < height) ++pair;
        spaced[rung] =
            std::lerp(betas[pair], betas[pair + 1],
                      (height - cumulative[pair]) / (cumulative[pair + 1] - cumulative[pair]));
    }
    return spaced;
}

int suggestedReplicas(double barrier) {
    return std::max(2, static_cast<int>(std::ceil(2 * barrier)) + 1);
}

LadderTuner::LadderTuner(int pairs, std::int64_t longestRound)
    : longestRound_(longestRound),
      round_(std::min(kFirstRound, longestRound)),
      rejected_(pairs),
      tried_(pairs) {}

void LadderTuner::observe(int pair, double chance) {
    rejected_[pair] += 1 - chance;
    tried_[pair] += 1;
}

bool LadderTuner::endScan(std::vector<double>& betas) {
    if (++scans_ < round_ || std::ranges::min(tried_) == 0) return false;
    std::ranges::transform(rejected_, tried_, rejected_.begin(), std::divides());
    betas = betasOfEvenRejection(betas, rejected_);
    std::ranges::fill(rejected_, 0);
    std::ranges::fill(tried_, 0);
    scans_ = 0;
    round_ = std::min(2 * round_, longestRound_);
    return true;
}

void LadderTuner::archive(const Archive& archive) {
    archive.counter("round", round_);
    archive.counter("scans", scans_);
    archive.field("rejected", rejected_);
    archive.field("tried", tried_);
    for (std::size_t pair = 0; pair < tried_.size(); ++pair) {
        archive.require("rejected", rejected_[pair] >= 0 && rejected_[pair] <= tried_[pair] &&
                                        std::isfinite(tried_[pair]));
    }
}

}  // namespace tempera
