#pragma once

#include "kinds/gibbs/targets/problem.h"
#include "mcmc/diagnostics/convergence.h"
#include "record/history.h"
#include "record/thinned.h"

namespace tempera {

// The draws that diagnostics rest on, variable by variable.
struct TraceSample {
    std::vector<Draws> spread;       // Evenly over the stretch that is judged.
    std::vector<Draws> consecutive;  // For the autocorrelation. If empty, `spread` has no gaps.
    double length = 0;               // Of the judged stretch, in draws before thinning.
};

// The traced variables of some chains. An observation holds them all, as [variable][chain].
class Traces {
public:
    // Diagnostics use at most `judged` draws of each chain.
    Traces(int variables, int chains, int judged);

    void add(std::span<const float> observation);
    // Diagnostics forget what came before; the pictures do not.
    void startJudging() { judged_ = Thinned(2 * mostJudged_, variables_ * chains_); }

    // Leaves out this share of the draws, at the start.
    TraceSample sample(double warmUp) const;

    // Observations are `spacing` apart, and the newest was made `age` ago.
    Array wholeFrame(double spacing, double age) const;
    Array recentFrame(double spacing, double age) const;

    void archive(const Archive& archive);

private:
    int variables_;
    int chains_;
    int mostJudged_;
    History<float> recent_;
    Thinned whole_;
    Thinned judged_;
};

// The newest entries of a history of [variable][chain], as a frame of traces.
Array traceFrameOf(const History<float>& history, int most, double spacing, double age);

// Puts the traced variables of a state into one column of an observation.
void traceInto(std::span<float> observation, int column, int columns, const Problem& problem,
               const Point& state);

}  // namespace tempera
