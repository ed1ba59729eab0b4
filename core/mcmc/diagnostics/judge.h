#pragma once

#include <limits>
#include <optional>

#include "mcmc/diagnostics/exact_error.h"
#include "mcmc/diagnostics/verdict.h"

namespace tempera {

// More messages than this with an acceptance probability below 0.1 is a warning: a rule of thumb.
inline constexpr double kMostLowShare = 0.1;

// What to do about each cause. One that is empty is left unsaid.
struct Remedies {
    std::string fewDraws = "run longer";
    std::string slowMixing;
    std::string bias;
};

// All that is known of some chains. A number is NaN where it is unknown.
struct Evidence {
    static constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

    std::vector<Variable> variables;
    std::vector<Diagnosis> diagnoses;  // One for each variable.
    bool goesOn = true;                // Otherwise no more draws will come, as from a file.
    double sweepsPerDraw = kUnknown;   // Of one chain with its replicas, before thinning.
    double drawsPerStep = kUnknown;    // Of all chains, traced or not.

    // What can be seen without the exact answer.
    bool diverged = false;
    double lowAcceptanceShare = kUnknown;
    double messages = 0;           // That this share rests on.
    std::optional<Verdict> doubt;  // Is given if the draws themselves show nothing wrong.

    // What takes the exact answer.
    double spectralRadius = kUnknown;
    double largestDeviation = kUnknown;  // From the true mean, in true standard deviations.
    double startDeviation = 0;           // The largest among the starts.
    ExactErrors errors;
    bool isExactSampler = true;  // Its stationary law is the target, so an error is slow mixing.

    Remedies remedies;
};

// The two findings may differ. The verdict weighs them, and its reason tells both.
struct Judgement {
    Verdict diagnostics;
    std::optional<Verdict> exact;
    Verdict verdict;
};

Judgement judge(const Evidence& evidence);

}  // namespace tempera
