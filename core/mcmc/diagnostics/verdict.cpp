

#include "mcmc/diagnostics/verdict.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "system/words.h"

namespace tempera {
namespace {

using Finding = std::optional<Verdict>;

constexpr int kLeastChains = 4;
constexpr std::int64_t kLeastDraws = 20;
constexpr double kToleratedCovarianceError = 0.15;

// The variable for which `badness` is greatest; NaN counts least.
template <class Badness>
std::size_t worstBy(const Evidence& evidence, const Badness& badness) {
    const auto rank = [&](const Diagnosis& each) {
        return std::fmax(badness(each), -std::numeric_limits<double>::infinity());
    };
    return std::ranges::max_element(evidence.diagnoses, {}, rank) - evidence.diagnoses.begin();
}

double leastEss(const Diagnosis& diagnosis) {
    return std::fmin(diagnosis.essBulk, diagnosis.essTail);
}

std::size_t worstByRhat(const Evidence& evidence) {
    return worstBy(evidence, [](const Diagnosis& each) { return each.rhat; });
}

std::size_t worstByEss(const Evidence& evidence) {
    return worstBy(evidence, [](const Diagnosis& each) { return -leastEss(each); });
}

Finding runningAway(const Evidence& evidence) {
    constexpr double kMostDeviation = 30;
    const auto found = [](std::string reason) {
        return Verdict{Verdict::Diverging, std::move(reason)};
    };
    if (evidence.diverged) return found("a value grew without bound, and the run has stopped");
    if (const double radius = evidence.findings.spectralRadius; radius >= 1) {
        return found(
            fmt::format("a round can multiply the state by {:.3g}, its spectral radius", radius));
    }
    const double deviation = evidence.findings.largestDeviation;
    if (!(deviation > std::max(kMostDeviation, 3 * evidence.startDeviation))) return std::nullopt;
    return found(fmt::format("a chain has strayed {} standard deviations from the mean",
                             withCommas(std::llround(deviation))));
}

Finding notFinite(const Evidence& evidence) {
    const auto found =
        std::ranges::find(evidence.diagnoses, ChainVerdict::NotFinite, &Diagnosis::verdict);
    if (found == evidence.diagnoses.end()) return std::nullopt;
    return Verdict{Verdict::CannotTell,
                   evidence.variables[found - evidence.diagnoses.begin()].name +
                       " has draws that are not finite"};
}

Finding standingStill(const Evidence& evidence) {
    const std::int64_t draws = evidence.diagnoses.front().draws;
    if (draws < kLeastDraws) return std::nullopt;
    const auto stuck = [&](const std::string& what) {
        return Verdict{Verdict::Stuck,
                       fmt::format("in the {} judged, {}", counted(draws, "draw"), what)};
    };
    Finding finding;
    bool anyMoves = false;
    for (std::size_t k = 0; k < evidence.variables.size(); ++k) {
        const ChainVerdict verdict = evidence.diagnoses[k].verdict;
        const bool isMode = evidence.variables[k].isMode;
        if (isMode && verdict == ChainVerdict::Constant)
            return stuck("all chains stay in one and the same mode");
        if (isMode && verdict == ChainVerdict::Stuck) return stuck("a chain never leaves its mode");
        if (verdict == ChainVerdict::Stuck && !finding)
            finding = stuck(evidence.variables[k].name + " never changes in one chain");
        anyMoves |= verdict != ChainVerdict::Constant;
    }
    return anyMoves ? finding : stuck("no chain moves at all");
}

// Signs of bias that need no mixing first.
Finding inconsistent(const Evidence& evidence) {
    constexpr double kLeastMessages = 200;
    const auto found = [](std::string reason) {
        return Verdict{Verdict::LikelyBiased, std::move(reason)};
    };
    if (const double share = evidence.findings.impossibleShare; share > 0) {
        return found(
            fmt::format("{:.2g}% of the samples are in a state that is impossible", 100 * share));
    }
    const double low = evidence.findings.lowAcceptanceShare;
    if (low > kMostLowShare && evidence.messages >= kLeastMessages) {
        return found(fmt::format(
            "{:.0f}% of the updates have an MH acceptance below 0.1, so the workers disagree",
            100 * low));
    }
    const double predicted = evidence.findings.predictedCovarianceError;
    if (!(predicted > kToleratedCovarianceError)) return std::nullopt;
    return found(
        fmt::format("theory says that the covariance will stay {:.0f}% off", 100 * predicted));
}

Finding unmixed(const Evidence& evidence) {
    if (const std::int64_t draws = evidence.diagnoses.front().draws; draws < kLeastDraws)
        return Verdict{Verdict::CannotTell, "each chain has only " + counted(draws, "draw")};
    const std::size_t worst = worstByRhat(evidence);
    if (const double rhat = evidence.diagnoses[worst].rhat; rhat > evidence.limits.mostRhat) {
        return Verdict{
            Verdict::NotMixed,
            fmt::format("the {} disagree on {}, with R-hat {:.3f} against a limit of {}",
                        evidence.diagnoses[worst].chains > 1 ? "chains" : "chain's halves",
                        evidence.variables[worst].name, rhat, evidence.limits.mostRhat)};
    }
    const std::size_t slowest = worstByEss(evidence);
    const double ess = leastEss(evidence.diagnoses[slowest]);
    const double needed = evidence.limits.leastEssPerChain * evidence.diagnoses[slowest].chains;
    if (!(ess < needed)) return std::nullopt;
    return Verdict{Verdict::NotMixed,
                   fmt::format("{} has {:.0f} effective draws, under {}",
                               evidence.variables[slowest].name, std::floor(ess), needed)};
}

// The chains agree with each other, but not with the exact answer.
Finding offTarget(const Evidence& evidence) {
    constexpr double kToleratedVariation = 0.03;
    const Diagnosis& slowest = evidence.diagnoses[worstByEss(evidence)];
    const double noise =
        4 / std::sqrt(std::max(leastEss(slowest) / slowest.chains, evidence.independentDraws));
    if (const double error = evidence.findings.covarianceError;
        error > kToleratedCovarianceError + noise) {
        return Verdict{
            Verdict::LikelyBiased,
            fmt::format("the chains agree, but the covariance is {:.0f}% off", 100 * error)};
    }
    if (const double error = evidence.findings.covarianceError; error > kToleratedCovarianceError) {
        return Verdict{
            Verdict::CannotTell,
            fmt::format("the covariance is {:.0f}% off, but with so few draws that may be chance",
                        100 * error)};
    }
    const double distance = evidence.findings.totalVariation;
    if (!(distance > kToleratedVariation + noise)) return std::nullopt;
    return Verdict{
        Verdict::LikelyBiased,
        fmt::format("the chains agree, but are {:.2f} from the target in total variation",
                    distance)};
}

}  // namespace

const Frame<std::uint8_t> frames::kVerdict(
    "verdict", {{"byte"}},
    "The level (0 cannot tell, 1 looks fine, 2 not mixed, 3 stuck, 4 likely biased, 5 diverging), "
    "then the reason as text.",
    [](const auto& frame, const FrameSource& /*source*/) {
        return frame.values[0] < Verdict::kLevels;
    });

Verdict judge(const Evidence& evidence) {
    for (const auto test :
         {runningAway, standingStill, inconsistent, unmixed, notFinite, offTarget}) {
        if (Finding finding = test(evidence)) return *std::move(finding);
    }
    if (evidence.doubt) return *evidence.doubt;
    const int chains = evidence.diagnoses.front().chains;
    if (chains < kLeastChains) {
        return {
            Verdict::CannotTell,
            fmt::format("nothing looks wrong, but that rests on {}; it takes four, started apart",
                        counted(chains, "chain"))};
    }
    std::string reason = fmt::format(
        "all {} chains agree, with R-hat at most {:.3f} and ESS at least {}", chains,
        evidence.diagnoses[worstByRhat(evidence)].rhat,
        withCommas(static_cast<std::int64_t>(leastEss(evidence.diagnoses[worstByEss(evidence)]))));
    if (const double error = evidence.findings.covarianceError; error >= 0)
        reason += fmt::format("; the covariance is {:.0f}% off", 100 * error);
    if (const double distance = evidence.findings.totalVariation; distance >= 0)
        reason += fmt::format("; the total variation is {:.3f}", distance);
    return {Verdict::LooksFine, reason};
}

std::string_view Verdict::words() const {
    constexpr std::array<std::string_view, kLevels> kWords{
        "cannot tell", "looks fine", "not mixed", "stuck", "likely biased", "diverging"};
    return kWords[level];
}

Tensor<std::uint8_t> Verdict::toFrame() const {
    std::vector<std::uint8_t> bytes(1 + reason.size(), level);
    std::ranges::copy(reason, bytes.begin() + 1);
    return flatTensor(std::move(bytes));
}

Verdict Verdict::fromFrame(const TensorView<std::uint8_t>& frame) {
    const auto bytes = frame.values;
    return {static_cast<Level>(bytes[0]), {bytes.begin() + 1, bytes.end()}};
}

}  // namespace tempera
