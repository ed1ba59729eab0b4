#pragma once

#include <span>

#include "mcmc/diagnostics/convergence.h"
#include "record/history.h"
#include "record/report.h"
#include "record/thinned.h"

namespace tempera {

// Of chains whose target is known exactly.
namespace series {
inline constexpr const char* kLargestDeviation = "largest_deviation";
inline constexpr const char* kEstimatedFrom = "estimated_from";
}  // namespace series

namespace frames {
extern const Frame<float> kWholeTrace;
extern const Frame<float> kRecentTrace;
}  // namespace frames

// The variables and one more, which says how long before the end each draw was made; then chains or
// workers, and draws.
std::vector<FrameAxis> traceAxes(const char* lines);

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
    void startJudging() { judged_ = {2 * mostJudged_, variables_ * chains_}; }

    // Leaves out this share of the draws, at the start.
    TraceSample sample(double warmUp) const;

    // Observations are `spacing` apart, and the newest was made `age` ago.
    void addTo(Report& report, double spacing = 1, double age = 0) const;
    Tensor<float> wholeFrame(double spacing, double age) const;
    Tensor<float> recentFrame(double spacing, double age) const;

    void archive(const Archive& archive);

private:
    int variables_;
    int chains_;
    int mostJudged_;
    History<float> recent_;
    Thinned<float> whole_;
    Thinned<float> judged_;
};

// The newest entries of a history of [variable][chain], as a frame of traces.
Tensor<float> traceFrameOf(const History<float>& history, int most, double spacing, double age);

}  // namespace tempera
