#include "mcmc/diagnostics/judge.h"

#include <fmt/format.h>

#include <cmath>

#include "system/words.h"

namespace tempera {
namespace {

using Finding = std::optional<Verdict>;

constexpr int kLeastChains = 4;

double leastEss(const Diagnosis& diagnosis) {
    return std::fmin(diagnosis.essBulk, diagnosis.essTail);
}

// NaN if no variable has one.
double leastEss(const Evidence& evidence) {
    double least = Evidence::kUnknown;
    for (const Diagnosis& each : evidence.diagnoses) least = std::fmin(least, leastEss(each));
    return least;
}

double largestRhat(const Evidence& evidence) {
    double largest = Evidence::kUnknown;
    for (const Diagnosis& each : evidence.diagnoses) largest = std::fmax(largest, each.rhat);
    return largest;
}

// Of the variables with this verdict, a mode, or else the one with the largest R-hat.
std::optional<std::size_t> worstWith(const Evidence& evidence, ChainVerdict verdict) {
    const auto rank = [&](std::size_t k) {
        return std::pair(evidence.variables[k].isMode, std::fmax(evidence.diagnoses[k].rhat, 0));
    };
    std::optional<std::size_t> worst;
    for (std::size_t k = 0; k < evidence.diagnoses.size(); ++k) {
        if (evidence.diagnoses[k].verdict == verdict && (!worst || rank(k) > rank(*worst)))
            worst = k;
    }
    return worst;
}

bool staysInOneMode(const Evidence& evidence) {
    const auto constant = worstWith(evidence, ChainVerdict::Constant);
    return constant && evidence.variables[*constant].isMode;
}

Finding standingStill(const Evidence& evidence) {
    const auto stuck = [&](const std::string& what) {
        return Verdict{Verdict::Stuck,
                       fmt::format("{} in {}", what, counted(evidence.diagnoses[0].draws, "draw"))};
    };
    if (const auto worst = worstWith(evidence, ChainVerdict::Stuck)) {
        const Variable& variable = evidence.variables[*worst];
        return stuck(variable.isMode ? "a chain never leaves its mode"
                                     : variable.name + " never changes in one chain");
    }
    const auto constants =
        std::ranges::count(evidence.diagnoses, ChainVerdict::Constant, &Diagnosis::verdict);
    return constants == std::ssize(evidence.diagnoses) ? Finding(stuck("no chain moves at all"))
                                                       : std::nullopt;
}

Finding disagreeing(const Evidence& evidence) {
    const auto worst = worstWith(evidence, ChainVerdict::NotMixed);
    if (!worst) return std::nullopt;
    const Diagnosis& found = evidence.diagnoses[*worst];
    const Variable& variable = evidence.variables[*worst];
    return Verdict{
        Verdict::NotMixed,
        fmt::format("the {} disagree on {}{}", found.chains > 1 ? "chains" : "chain's halves",
                    variable.isMode ? "the mode" : variable.name,
                    std::isnan(found.rhat) ? ""
                                           : fmt::format(" (R-hat {:.3f}, limit {})", found.rhat,
                                                         MixingLimits().mostRhat))};
}

Finding tooLittleToGoOn(const Evidence& evidence) {
    const auto unsure = [](std::string reason) {
        return Verdict{Verdict::CannotTell, std::move(reason)};
    };
    if (const auto broken = worstWith(evidence, ChainVerdict::NotFinite))
        return unsure(evidence.variables[*broken].name + " has draws that are not finite");
    if (!worstWith(evidence, ChainVerdict::TooFewDraws)) return std::nullopt;
    const MixingLimits limits;
    const Diagnosis& any = evidence.diagnoses.front();
    if (static_cast<double>(any.draws) < limits.leastEssPerChain)
        return unsure("each chain has only " + counted(any.draws, "draw"));
    if (const double needed = limits.leastEssPerChain * any.chains; leastEss(evidence) < needed) {
        return unsure(fmt::format("the draws are worth only {:.0f} independent ones, under {}",
                                  std::floor(leastEss(evidence)), needed));
    }
    if (largestRhat(evidence) > limits.mostRhat) {
        return unsure(fmt::format("R-hat is {:.3f}, over {} by what may be chance",
                                  largestRhat(evidence), limits.mostRhat));
    }
    return unsure("a variable changes too seldom to judge");
}

// What R-hat and ESS say.
Verdict mixingOf(const Evidence& evidence) {
    for (const auto test : {standingStill, disagreeing, tooLittleToGoOn}) {
        if (Finding finding = test(evidence)) return *std::move(finding);
    }
    const int chains = evidence.diagnoses.front().chains;
    return {Verdict::LooksFine,
            fmt::format("{} agree (R-hat {:.3f}, ESS {})",
                        chains > 1 ? counted(chains, "chain") : "the chain's halves",
                        largestRhat(evidence), withCommas(std::llround(leastEss(evidence))))};
}

Finding warnedByMessages(const Evidence& evidence) {
    constexpr double kLeastMessages = 200;
    if (!(evidence.lowAcceptanceShare > kMostLowShare) || evidence.messages < kLeastMessages ||
        evidence.isExactSampler)
        return std::nullopt;
    return Verdict{Verdict::LikelyBiased,
                   fmt::format("{:.0f}% of the updates have an MH acceptance below 0.1",
                               100 * evidence.lowAcceptanceShare)};
}

Verdict diagnosticFinding(const Evidence& evidence, const Verdict& mixing) {
    if (evidence.diverged) return {Verdict::Diverging, "a value grew without bound"};
    if (mixing.level == Verdict::Stuck) return mixing;
    if (Finding warning = warnedByMessages(evidence)) return *std::move(warning);
    if (evidence.doubt && evidence.doubt->isAlarm() && !mixing.isAlarm()) return *evidence.doubt;
    if (mixing.level != Verdict::LooksFine) return mixing;
    if (evidence.doubt) return *evidence.doubt;
    if (staysInOneMode(evidence))
        return {Verdict::CannotTell, "nothing disagrees, but every draw is in one mode"};
    if (const int chains = evidence.diagnoses.front().chains; chains < kLeastChains) {
        return {Verdict::CannotTell,
                fmt::format("nothing looks wrong, but that rests on {}, not four started apart",
                            counted(chains, "chain"))};
    }
    return mixing;
}

Finding runningAway(const Evidence& evidence) {
    constexpr double kMostDeviation = 30;
    if (evidence.spectralRadius >= 1) {
        return Verdict{Verdict::Diverging,
                       fmt::format("a round can multiply the state by {:.3g}, its spectral radius",
                                   evidence.spectralRadius)};
    }
    if (!(evidence.largestDeviation > std::max(kMostDeviation, 3 * evidence.startDeviation)))
        return std::nullopt;
    return Verdict{
        Verdict::Diverging,
        fmt::format("a chain has strayed {} standard deviations from the mean",
                    withCommas(std::llround(std::fmin(evidence.largestDeviation, 1e18))))};
}

enum class ErrorState : std::uint8_t { Within, Unsure, Beyond, Certain };

ErrorState stateOf(const ExactError& error, const Evidence& evidence) {
    // Batches that are short beside the correlation time understate the noise.
    constexpr double kBatches = 20;
    const double essOfOne = std::fmax(1, leastEss(evidence) / evidence.diagnoses.front().chains);
    const double noise = error.asDistance(error.noise) * std::sqrt(1 + kBatches / essOfOne);
    const double size = error.asDistance(error.size);
    const double limit = error.asDistance(error.limit);
    if (size > std::max(limit + noise, 4 * noise))
        return noise == 0 ? ErrorState::Certain : ErrorState::Beyond;
    return size <= limit && noise <= limit ? ErrorState::Within : ErrorState::Unsure;
}

// The error that weighs most; null if there is none.
const ExactError* worstError(const Evidence& evidence) {
    const auto worst = std::ranges::max_element(evidence.errors, {}, [&](const ExactError& error) {
        return std::pair(stateOf(error, evidence),
                         std::fmax(error.asDistance(error.size / error.limit), 0));
    });
    return worst == evidence.errors.end() ? nullptr : &*worst;
}

Finding exactFinding(const Evidence& evidence, const Verdict& mixing) {
    if (Finding runaway = runningAway(evidence)) return runaway;
    const ExactError* error = worstError(evidence);
    if (!error) return std::nullopt;
    const ErrorState state = stateOf(*error, evidence);
    // Chains that disagree scatter widely, but that is their fault and not chance.
    const bool isTheirFault = mixing.isAlarm() && error->size > error->limit;
    if (state == ErrorState::Unsure && !isTheirFault) {
        if (!std::isfinite(error->size))
            return Verdict{Verdict::CannotTell, "too few draws to compare"};
        return Verdict{Verdict::CannotTell, error->inWords() + ", which may be chance"};
    }
    const std::string words =
        error->inWords() + (error->limit > 0 ? " (limit " + error->limitInWords() + ')' : "");
    if (state == ErrorState::Within) return Verdict{Verdict::LooksFine, words};
    // Chains that have not mixed are wrong for that reason, whatever else may be.
    const bool isSlow =
        evidence.isExactSampler ||
        ((mixing.isAlarm() || staysInOneMode(evidence)) && !warnedByMessages(evidence));
    if (state == ErrorState::Certain || !isSlow) return Verdict{Verdict::LikelyBiased, words};
    const bool isStuck = mixing.level == Verdict::Stuck || staysInOneMode(evidence);
    return Verdict{isStuck ? Verdict::Stuck : Verdict::NotMixed, words};
}

Verdict::Level weighed(const Evidence& evidence, const Verdict& mixing, const Verdict& diagnostics,
                       const Finding& exact) {
    if (!exact || diagnostics.level == Verdict::Diverging) return diagnostics.level;
    if (exact->level == Verdict::Diverging) return Verdict::Diverging;
    if (mixing.level == Verdict::Stuck) return Verdict::Stuck;
    // The exact answer settles what rules of thumb and doubts leave open, but not the mixing.
    if (exact->level == Verdict::LooksFine) return mixing.level;
    const bool isEarly =
        static_cast<double>(evidence.diagnoses.front().draws) < MixingLimits().leastEssPerChain;
    if (exact->level == Verdict::LikelyBiased || (exact->isAlarm() && !isEarly))
        return exact->level;
    return diagnostics.isAlarm() ? diagnostics.level : Verdict::CannotTell;
}

std::string remedyFor(const Evidence& evidence, const Judgement& judgement, const Verdict& mixing) {
    const Verdict::Level level = judgement.verdict.level;
    if (level == Verdict::LooksFine) return {};
    if (level >= Verdict::LikelyBiased) return evidence.remedies.bias;
    if (level != Verdict::CannotTell) {
        // A sampler that is not exact may be slow for the same reason that it is biased.
        const auto& [fewDraws, slowMixing, bias] = evidence.remedies;
        const bool mayBeBoth =
            !evidence.isExactSampler && !evidence.doubt && !bias.empty() && !slowMixing.empty();
        return mayBeBoth ? bias + ", or " + slowMixing : slowMixing;
    }
    return mixing.level == Verdict::CannotTell || judgement.exact ? evidence.remedies.fewDraws : "";
}

}  // namespace

Judgement judge(const Evidence& evidence) {
    const Verdict mixing = mixingOf(evidence);
    Judgement judgement{diagnosticFinding(evidence, mixing), exactFinding(evidence, mixing)};
    auto& [level, reason] = judgement.verdict;
    level = weighed(evidence, mixing, judgement.diagnostics, judgement.exact);
    reason = "Diagnostics: " + judgement.diagnostics.reason + '.';
    if (judgement.exact) reason += " Exact answer: " + judgement.exact->reason + '.';
    if (const std::string remedy = remedyFor(evidence, judgement, mixing); !remedy.empty())
        reason += " Advice: " + remedy + '.';
    return judgement;
}

}  // namespace tempera
