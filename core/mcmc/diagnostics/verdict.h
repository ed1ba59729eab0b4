#pragma once

#include "kinds/gibbs/targets/problem.h"
#include "mcmc/diagnostics/convergence.h"

namespace tempera {

// Live runs are judged often, on short windows and by their worst variable. The paper's limits
// would then raise many false alarms.
inline constexpr MixingLimits kLiveLimits{.mostRhat = 1.05, .leastEssPerChain = 25};

// More messages than this with an acceptance probability below 0.1 is a warning: a rule of thumb.
inline constexpr double kMostLowShare = 0.1;

// Diagnostics can show that chains have not converged, but never that they have.
struct Verdict {
    // The values are stored in run files: add to the end, never renumber.
    enum Level : std::uint8_t { CannotTell, LooksFine, NotMixed, Stuck, LikelyBiased, Diverging };
    static constexpr int kLevels = Diverging + 1;

    Level level = CannotTell;
    std::string reason;

    std::string_view words() const;  // looks fine, not mixed and so on
    Array toFrame() const;
    static Verdict fromFrame(const Array& frame);
};

struct Evidence {
    std::vector<Variable> variables;
    MixingLimits limits = kLiveLimits;
    Values values;              // The sampler's series, as they are now.
    double messages = 0;        // That the acceptance figures rest on.
    double startDeviation = 0;  // The largest deviation among the starts.
    bool diverged = false;
    std::optional<Verdict> doubt;      // Is given if the draws themselves show nothing wrong.
    double independentDraws = 0;       // That one chain is worth before thinning; 0 if unknown.
    std::vector<Diagnosis> diagnoses;  // One for each variable.
};

Verdict judge(const Evidence& evidence);

}  // namespace tempera
