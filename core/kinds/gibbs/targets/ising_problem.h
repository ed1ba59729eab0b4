#pragma once

#include "data/data_set.h"
#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/targets/counted_problem.h"
#include "kinds/gibbs/targets/ising.h"
#include "mcmc/variable.h"
#include "settings/key.h"
#include "settings/settings.h"

namespace tempera {

enum class IsingGraph : std::uint8_t { Grid, Random };

extern const Key<IsingGraph> kIsingGraph;
extern const Key<int> kIsingSide;

// Whether the mixing time is measured by coupling.
bool runsCouplingTrials(const Settings& settings);

// Small models are enumerated, for the exact law of the number of up spins. A large grid is
// compared with Onsager's energy, and its picture is of one corner.
class IsingProblem final : public CountedProblem {
public:
    static constexpr int kMostSideShown = 256;

    // `side` is 0 unless the graph is a grid.
    IsingProblem(RegularGraph graph, double beta, int side);

    const Ising& target() const override { return model_; }
    std::vector<Variable> variables() const override;
    void trace(const Point& state, std::span<float> values) const override;
    Point start(int chain, QuickRandom& random) const override;
    std::optional<ImageShape> picture() const override;
    int coordinateAt(int pixel) const override {
        return pixel / sideShown_ * side_ + pixel % sideShown_;
    }

    std::size_t statisticCount() const override;
    void addStatistics(const GibbsChain& chain, std::span<double> sums) const override;
    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override;
    ExactErrors errorsIn(const Values& estimates) const override;

private:
    int cellOf(const Point& state) const override;

    Ising model_;
    int side_;
    int sideShown_;
    std::optional<double> exactEnergy_;
};

}  // namespace tempera
