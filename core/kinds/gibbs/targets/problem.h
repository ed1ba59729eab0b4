#pragma once

#include "data/data_set.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "mcmc/diagnostics/exact_error.h"
#include "mcmc/total_variation.h"

namespace tempera {

// Errors against the exact answer that more than one target has, and what theory says.
namespace series {
inline constexpr const char* kCovarianceError = "covariance_error";
inline constexpr const char* kScaledError = "scaled_covariance_error";
inline constexpr const char* kVarianceRatio = "variance_ratio";
inline constexpr const char* kMeanError = "mean_error";
inline constexpr const char* kEnergyError = "energy_error";
inline constexpr const char* kImpossibleShare = "impossible_share";
inline constexpr const char* kSpectralRadius = "spectral_radius";
inline constexpr const char* kPredictedScaledError = "predicted_scaled_covariance_error";
}  // namespace series

inline ExactError errorOfCovariance(double size, const char* words = "the covariance is {} off") {
    return {words, size, 0.15, ExactError::Share};
}
inline ExactError errorOfMean(const Values& estimates) {
    return {"the mean is {} sd off", estimates.at(series::kMeanError), 0.1};
}
inline ExactError errorOfEnergy(const Values& estimates) {
    return {"the mean energy is {} off", estimates.at(series::kEnergyError), 0.05,
            ExactError::Share};
}

// Parameters of a target that are sampled too. Each chain draws its own whenever it is looked at,
// from the blocks as their owners have them.
class Hyperprior {
public:
    Hyperprior() = default;
    Hyperprior(const Hyperprior&) = delete;
    Hyperprior& operator=(const Hyperprior&) = delete;
    virtual ~Hyperprior() = default;

    virtual Point firstParameters(int chain) const = 0;
    virtual void drawParameters(const Point& state, QuickRandom& random,
                                Point& parameters) const = 0;
    virtual std::unique_ptr<Target> targetGiven(const Point& parameters) const = 0;
};

// A target together with what is known of it exactly, and what is measured on its samples.
class Problem {
public:
    Problem() = default;
    Problem(const Problem&) = delete;
    Problem& operator=(const Problem&) = delete;
    virtual ~Problem() = default;

    virtual const Target& target() const = 0;
    virtual std::vector<Variable> variables() const = 0;
    virtual void trace(const Point& state, std::span<float> values) const = 0;

    // Starts that lie far apart.
    virtual Point start(int chain, QuickRandom& random) const = 0;

    // If a state makes a picture: its shape, and the coordinate that a pixel shows.
    virtual std::optional<ImageShape> picture() const { return std::nullopt; }
    virtual int coordinateAt(int pixel) const { return pixel; }

    // With one, the last variables are its parameters, and the last statistics are those and their
    // squares. Both are filled in for the problem.
    virtual const Hyperprior* hyperprior() const { return nullptr; }

    // Estimates are functions of the averages of some statistics.
    virtual std::size_t statisticCount() const { return 0; }
    virtual void addStatistics(const GibbsChain& /*chain*/, std::span<double> /*sums*/) const {}
    virtual void estimate(std::span<const double> /*averages*/, const GibbsOptions& /*options*/,
                          Report& /*report*/) const {}
    // Every measure of error among those estimates, each with its limit. The verdict weighs all.
    virtual ExactErrors errorsIn(const Values& /*estimates*/) const { return {}; }

    // What theory says of this sampler. It may be slow.
    virtual Report predict(const Sampler& /*sampler*/) const { return {}; }
};

// Puts the traced variables of a state into one column of an observation.
inline void traceInto(std::span<float> observation, int column, int columns, const Problem& problem,
                      const Point& state) {
    constexpr std::size_t kMostVariables = 16;
    std::array<float, kMostVariables> buffer{};
    const auto values = std::span(buffer).first(observation.size() / columns);
    problem.trace(state, values);
    for (std::size_t k = 0; k < values.size(); ++k) observation[k * columns + column] = values[k];
}

}  // namespace tempera
