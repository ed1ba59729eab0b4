#include "engine/grid/paired_difference.h"

#include <array>
#include <vector>

#include "numeric/moments.h"

namespace tempera {
namespace {

// The 97.5% point of Student's t. Beyond the table, Abramowitz and Stegun's series 26.7.5.
double studentQuantile(int degrees) {
    constexpr std::array kFirst{12.706, 4.303, 3.182, 2.776, 2.571};
    if (degrees <= std::ssize(kFirst)) return kFirst[degrees - 1];
    const double inverse = 1.0 / degrees;
    return 1.95996 + inverse * (2.3723 + inverse * (2.8225 + inverse * (2.556 + inverse * 1.59)));
}

}  // namespace

PairedDifference pairedDifference(const ScoresBySeed& ahead, const ScoresBySeed& behind) {
    std::vector<double> differences;
    double least = 0;
    double most = 0;
    for (const auto& [seed, first] : ahead) {
        const auto second = behind.find(seed);
        if (second == behind.end()) continue;
        differences.push_back(first.value - second->second.value);
        least += first.least - second->second.most;
        most += first.most - second->second.least;
    }
    const auto seeds = static_cast<int>(differences.size());
    const Mean mean = meanOf(differences);
    if (seeds < 2) return {seeds, mean.value};
    const double margin = studentQuantile(seeds - 1) * mean.standardError;
    return {seeds, mean.value, least / seeds - margin, most / seeds + margin};
}

}  // namespace tempera
