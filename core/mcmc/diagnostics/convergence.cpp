

#include "mcmc/diagnostics/convergence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "mcmc/diagnostics/half_chains.h"
#include "mcmc/diagnostics/moments.h"
#include "mcmc/diagnostics/rank_normalization.h"
#include "system/words.h"

namespace tempera {
namespace {

// In shorter chains the estimate of ESS reaches no pair of lags, and so ignores the draws.
constexpr std::int64_t kLeastDrawsToJudge = 12;

bool allFinite(const std::vector<double>& chain) {
    return std::ranges::all_of(chain, [](double draw) { return std::isfinite(draw); });
}

// The halves of each chain's first `length` draws, and then the middle draws of odd chains, which
// count towards the mean and the quantiles only.
std::vector<double> pooledHalves(const Draws& draws, std::int64_t length) {
    std::vector<double> pooled;
    pooled.reserve(draws.size() * length);
    for (const auto& chain : draws) {
        pooled.insert(pooled.end(), chain.begin(), chain.begin() + length / 2);
        pooled.insert(pooled.end(), chain.begin() + (length + 1) / 2, chain.begin() + length);
    }
    if (length % 2 == 1) {
        for (const auto& chain : draws) pooled.push_back(chain[length / 2]);
    }
    return pooled;
}

void addRankStatistics(Diagnosis& result, std::span<const double> pooled) {
    const std::size_t half = result.draws / 2;
    const std::span<const double> halves = pooled.first(2 * half * result.chains);
    SortedDraws sorted = sortedDraws(pooled);

    const auto essBelow = [&](double share) {
        const double quantile = quantileOf(sorted, share);
        std::vector<double> below(halves.size());
        std::ranges::transform(halves, below.begin(), [&](double x) { return x <= quantile; });
        return HalfChains(std::move(below), half).ess();
    };
    const double upper = essBelow(0.95);
    const double lower = essBelow(0.05);
    if (!std::isunordered(lower, upper)) result.essTail = std::min(lower, upper);

    const double median = quantileOf(sorted, 0.5);
    std::erase_if(sorted, [&](const PlacedDraw& draw) { return draw.place >= halves.size(); });
    const HalfChains bulk(normalScores(sorted), half);
    const HalfChains folded(normalScores(foldedAbout(sorted, median)), half);
    result.essBulk = bulk.ess();
    // Two values that are equally frequent fold into one; the bulk then speaks alone.
    result.rhat = std::fmax(bulk.rhat(), folded.rhat());
}

void addStatistics(Diagnosis& result, const Draws& draws) {
    std::vector<double> pooled = pooledHalves(draws, result.draws);
    const std::size_t half = result.draws / 2;
    if (half >= 2) addRankStatistics(result, pooled);

    const double scale = scaleToUnit(pooled);
    result.mean = scale * centre(pooled);
    result.sd =
        scale * std::sqrt(laggedProduct(pooled, 0) / static_cast<double>(pooled.size() - 1));
    if (half < 2) return;
    pooled.resize(2 * half * result.chains);
    result.mcseMean = result.sd / std::sqrt(HalfChains(std::move(pooled), half).ess());
}

using VerdictAndReason = std::pair<ChainVerdict, std::string>;

VerdictAndReason judgeFigures(const Diagnosis& result, const MixingLimits& limits) {
    if (result.rhat > limits.mostRhat) {
        const char* who = result.chains == 1 ? "the halves of the chain" : "the chains";
        if (std::isinf(result.rhat))
            return {ChainVerdict::NotMixed, fmt::format("{} never meet", who)};
        return {ChainVerdict::NotMixed, fmt::format("{} disagree: R-hat is {:.4f}, over {}", who,
                                                    result.rhat, limits.mostRhat)};
    }
    if (std::isnan(result.essBulk)) {
        return {ChainVerdict::TooFewDraws, "too few draws differ from the rest"};
    }
    const double needed = limits.leastEssPerChain * result.chains;
    const double least = std::fmin(result.essBulk, result.essTail);
    if (least < needed) {
        return {ChainVerdict::TooFewDraws,
                fmt::format("the {} ESS is {:.0f}, under the {:.0f} needed for {}",
                            least == result.essBulk ? "bulk" : "tail", std::floor(least), needed,
                            counted(result.chains, "chain"))};
    }
    return {ChainVerdict::Ok, result.chains == 1
                                  ? "its halves agree, but one chain cannot show a missed mode"
                                  : "R-hat and ESS show no sign of poor mixing"};
}

VerdictAndReason judgeDraws(const Diagnosis& result, const Draws& draws,
                            const MixingLimits& limits) {
    if (result.draws > 1 && result.sd == 0) {
        return {ChainVerdict::Constant, fmt::format("every draw is {}", draws[0][0])};
    }
    if (result.draws < kLeastDrawsToJudge) {
        return {ChainVerdict::TooFewDraws,
                fmt::format("a chain of {} is too short to judge, which takes at least {}",
                            counted(result.draws, "draw"), kLeastDrawsToJudge)};
    }
    const auto neverMoves = [&](const std::vector<double>& chain) {
        const auto used = std::span(chain).first(result.draws);
        return std::ranges::adjacent_find(used, std::not_equal_to()) == used.end();
    };
    const auto stuck = std::ranges::count_if(draws, neverMoves);
    if (stuck == 1) {
        const auto chain = std::ranges::find_if(draws, neverMoves);
        return {ChainVerdict::Stuck, fmt::format("chain {} never moves from {}",
                                                 chain - draws.begin() + 1, chain->front())};
    }
    if (stuck > 1) {
        return {ChainVerdict::Stuck,
                fmt::format("{} of the {} chains never move", stuck, result.chains)};
    }
    return judgeFigures(result, limits);
}

}  // namespace

std::string_view nameOf(ChainVerdict verdict) {
    constexpr std::array<std::string_view, 6> kNames{"ok",    "not-mixed", "too-few-draws",
                                                     "stuck", "constant",  "not-finite"};
    return kNames.at(static_cast<std::size_t>(verdict));
}

Diagnosis diagnose(const Draws& draws, const MixingLimits& limits) {
    Diagnosis result{static_cast<int>(draws.size()), 0, NAN, NAN, NAN, NAN, NAN, NAN};
    std::int64_t longest = 0;
    if (!draws.empty()) {
        const auto [least, most] = std::ranges::minmax_element(draws, {}, std::ranges::size);
        result.draws = std::ssize(*least);
        longest = std::ssize(*most);
    }
    if (const auto bad = std::ranges::find_if_not(draws, allFinite); bad != draws.end()) {
        result.verdict = ChainVerdict::NotFinite;
        result.reason = fmt::format("chain {} has a draw that is missing, NaN or infinite",
                                    bad - draws.begin() + 1);
        return result;
    }
    if (result.draws > 0) addStatistics(result, draws);
    std::tie(result.verdict, result.reason) = judgeDraws(result, draws, limits);
    if (longest > result.draws) {
        result.reason +=
            fmt::format(" (in the first {} of each chain)", counted(result.draws, "draw"));
    }
    if (std::isinf(result.rhat)) result.rhat = NAN;
    return result;
}

std::vector<std::vector<double>> rankHistogram(const Draws& draws, int bins) {
    Draws shares(draws.size(), std::vector<double>(std::max(bins, 0), NAN));
    if (bins < 1 || !std::ranges::all_of(draws, allFinite)) return shares;
    std::vector<double> pooled;
    std::vector<std::size_t> chainAt;
    for (std::size_t chain = 0; chain < draws.size(); ++chain) {
        pooled.insert(pooled.end(), draws[chain].begin(), draws[chain].end());
        chainAt.resize(pooled.size(), chain);
        if (!draws[chain].empty()) std::ranges::fill(shares[chain], 0);
    }
    const SortedDraws sorted = sortedDraws(pooled);
    // A rank is `bins` units wide and a bin as many as there are ranks, so overlaps are whole.
    const std::size_t binWidth = sorted.size();
    forEachTie(sorted, [&](std::size_t begin, std::size_t end) {
        const std::size_t low = begin * bins;
        const std::size_t high = end * bins;
        for (std::size_t bin = low / binWidth; bin * binWidth < high; ++bin) {
            const auto overlap =
                std::min(high, (bin + 1) * binWidth) - std::max(low, bin * binWidth);
            const double part = static_cast<double>(overlap) / static_cast<double>(high - low);
            for (std::size_t i = begin; i < end; ++i) {
                const std::size_t chain = chainAt[sorted[i].place];
                shares[chain][bin] += part / static_cast<double>(draws[chain].size());
            }
        }
    });
    return shares;
}

}  // namespace tempera
