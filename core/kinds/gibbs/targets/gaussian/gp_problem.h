#pragma once

#include <memory>

#include "kinds/gibbs/targets/gaussian/gp_regression.h"
#include "kinds/gibbs/targets/problem.h"

namespace tempera {

namespace series {
inline constexpr const char* kLeastSdRatio = "least_sd_ratio";
inline constexpr const char* kGreatestSdRatio = "greatest_sd_ratio";
inline constexpr const char* kBoundaryCorrelation = "boundary_correlation";
inline constexpr const char* kExactBoundaryCorrelation = "exact_boundary_correlation";
// Posterior means of the parameters. Each has another series, ending in _sd.
inline constexpr const char* kGpMean = "gp_mean";
inline constexpr const char* kSignalVariance = "signal_variance";
inline constexpr const char* kNoiseVariance = "noise_variance";
}  // namespace series

namespace frames {
extern const Frame<double> kBand;
}  // namespace frames

struct BandRow {
    enum Index : std::uint8_t { X, Observed, ExactMean, ExactSd, SampledMean, SampledSd, Count };
};

// Gaussian-process regression. Estimates read each point from the worker that owns it.
class GpProblem final : public Problem, private Hyperprior {
public:
    struct Options {
        int points = 240;
        int blockSize = 20;
        double firstStart = 0;
        std::uint64_t seed = 1;
        bool samplesParameters = false;
    };
    explicit GpProblem(const Options& options);

    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;

    const Hyperprior* hyperprior() const override {
        return options_.samplesParameters ? this : nullptr;
    }

    std::size_t statisticCount() const override;
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    ExactErrors errorsIn(const Values& estimates) const override;
    Report predict(const Sampler& sampler) const override;

private:
    Point firstParameters(int chain) const override;
    void drawParameters(const Point& state, QuickRandom& random, Point& parameters) const override;
    std::unique_ptr<Target> targetGiven(const Point& parameters) const override;
    void compareWith(const GpPosterior& exact, std::span<const double> averages, int workers,
                     Report& report) const;

    Options options_;
    GpRegression model_;
    GpPosterior fixed_;  // At the default parameters.
    PlainTarget target_;
    std::vector<int> traced_;
};

}  // namespace tempera
