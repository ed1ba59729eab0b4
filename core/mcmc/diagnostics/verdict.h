#pragma once

#include <limits>
#include <optional>

#include "mcmc/diagnostics/convergence.h"
#include "mcmc/variable.h"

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
    Tensor<std::uint8_t> toFrame() const;
    static Verdict fromFrame(const TensorView<std::uint8_t>& frame);

    bool operator==(const Verdict&) const = default;
};

namespace frames {
extern const Frame<std::uint8_t> kVerdict;
}  // namespace frames

// What a sampler's own messages, theory or the exact answer say. Each is NaN where it is unknown.
struct Findings {
    static constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

    double spectralRadius = kUnknown;
    double largestDeviation = kUnknown;  // From the true mean, in true standard deviations.
    double impossibleShare = kUnknown;
    double lowAcceptanceShare = kUnknown;
    double predictedCovarianceError = kUnknown;
    double covarianceError = kUnknown;
    double totalVariation = kUnknown;
};

struct Evidence {
    std::vector<Variable> variables;
    MixingLimits limits = kLiveLimits;
    Findings findings;
    double messages = 0;        // That the acceptance figures rest on.
    double startDeviation = 0;  // The largest deviation among the starts.
    bool diverged = false;
    std::optional<Verdict> doubt;      // Is given if the draws themselves show nothing wrong.
    double independentDraws = 0;       // That one chain is worth before thinning; 0 if unknown.
    std::vector<Diagnosis> diagnoses;  // One for each variable.
};

Verdict judge(const Evidence& evidence);

}  // namespace tempera
