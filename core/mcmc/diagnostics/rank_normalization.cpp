

#include "mcmc/diagnostics/rank_normalization.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace tempera {
namespace {

// An integer that sorts as the number does.
std::uint64_t sortingKey(double value) {
    const auto bits = std::bit_cast<std::int64_t>(value);
    return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

double polynomial(const std::array<double, 8>& highestFirst, double x) {
    double sum = 0;
    for (const double coefficient : highestFirst) sum = sum * x + coefficient;
    return sum;
}

// Wichura 1988, algorithm AS 241, less its branch for shares under 1e-11, which no rank reaches.
double normalQuantile(double share) {
    static constexpr std::array<double, 8> kCentreAbove{
        2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
        13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608};
    static constexpr std::array<double, 8> kCentreBelow{
        5226.495278852545925,  28729.085735721942674, 39307.89580009271061,  21213.794301586595867,
        5394.1960214247511077, 687.1870074920579083,  42.313330701600911252, 1};
    static constexpr std::array<double, 8> kTailAbove{
        7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177,
        1.27045825245236838258,   3.64784832476320460504,   5.7694972214606914055,
        4.6303378461565452959,    1.42343711074968357734};
    static constexpr std::array<double, 8> kTailBelow{
        1.05075007164441684324e-9, 5.475938084995344946e-4,
        0.0151986665636164571966,  0.14810397642748007459,
        0.68976733498510000455,    1.6763848301838038494,
        2.05319162663775882187,    1};
    const double offset = share - 0.5;
    if (std::abs(offset) <= 0.425) {
        const double x = 0.180625 - offset * offset;
        return offset * polynomial(kCentreAbove, x) / polynomial(kCentreBelow, x);
    }
    const double x = std::sqrt(-std::log(std::min(share, 1 - share))) - 1.6;
    return std::copysign(polynomial(kTailAbove, x) / polynomial(kTailBelow, x), offset);
}

}  // namespace

// A radix sort, which skips the digits that all values share: most of them, for counts.
SortedDraws sortedDraws(std::span<const double> finiteValues) {
    constexpr int kDigitBits = 11;
    constexpr std::uint64_t kDigitMask = (1U << kDigitBits) - 1;
    SortedDraws sorted(finiteValues.size());
    std::uint64_t varying = 0;
    for (std::size_t place = 0; place < sorted.size(); ++place) {
        sorted[place] = {finiteValues[place], place};
        varying |= sortingKey(finiteValues[place]) ^ sortingKey(finiteValues[0]);
    }
    SortedDraws spare(sorted.size());
    for (int shift = 0; shift < 64; shift += kDigitBits) {
        if (((varying >> shift) & kDigitMask) == 0) continue;
        const auto digit = [&](double value) { return (sortingKey(value) >> shift) & kDigitMask; };
        std::array<std::size_t, kDigitMask + 1> next{};
        for (const double value : finiteValues) ++next[digit(value)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
        for (const PlacedDraw& draw : sorted) spare[next[digit(draw.value)]++] = draw;
        sorted.swap(spare);
    }
    return sorted;
}

double quantileOf(const SortedDraws& sorted, double share) {
    // Counted from 1, to round as R does: a draw may lie exactly at the quantile.
    const double rank = 1 + static_cast<double>(sorted.size() - 1) * share;
    const double below = sorted[static_cast<std::size_t>(std::floor(rank)) - 1].value;
    const double above = sorted[static_cast<std::size_t>(std::ceil(rank)) - 1].value;
    const double weight = rank - std::floor(rank);
    return below == above ? below : (1 - weight) * below + weight * above;
}

SortedDraws foldedAbout(const SortedDraws& sorted, double middle) {
    auto above = std::ranges::lower_bound(sorted, middle, {}, &PlacedDraw::value);
    auto below = std::make_reverse_iterator(above);
    SortedDraws folded(sorted.size());
    for (PlacedDraw& next : folded) {
        const bool aboveIsNearer =
            below == sorted.rend() ||
            (above != sorted.end() && above->value - middle < middle - below->value);
        next = aboveIsNearer ? *above++ : *below++;
        next.value = std::abs(next.value - middle);
    }
    return folded;
}

std::vector<double> normalScores(const SortedDraws& sorted) {
    std::vector<double> scores(sorted.size());
    const auto count = static_cast<double>(sorted.size());
    forEachTie(sorted, [&](std::size_t begin, std::size_t end) {
        const double rank = static_cast<double>(begin + 1 + end) / 2;
        const double score = normalQuantile((rank - 0.375) / (count + 0.25));  // Blom's offset.
        for (std::size_t i = begin; i < end; ++i) scores[sorted[i].place] = score;
    });
    return scores;
}

}  // namespace tempera
