#pragma once

#include <memory>

#include "kinds/gibbs/estimates.h"
#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/targets/problem.h"
#include "mcmc/diagnostics/judge.h"
#include "mcmc/traces.h"
#include "numeric/thread_pool.h"
#include "record/simulation.h"

namespace tempera {

namespace frames {
extern const Frame<float> kWorkerTrace;
extern const Frame<std::uint8_t> kStates;
}  // namespace frames

struct TracedChainsOptions {
    Sampler sampler;
    StreamKey key;  // The index is the chain's.
    int chains = 4;
    Step spacing = 1;   // Rounds between observations.
    int judged = 1000;  // The most draws of a chain that diagnostics use.
    Step burnIn = 0;
};

// Chains of one sampler on one problem, started apart. Estimates, acceptance and events are the
// first chain's, so that they are what one run of the sampler gives; the others serve the
// diagnostics.
class TracedChains {
public:
    static constexpr int kMostWorkersTraced = 8;

    TracedChains(std::shared_ptr<const Problem> problem, const TracedChainsOptions& options);

    // One round, or for real workers up to `most`. They do their rounds when the next look is due,
    // all in one go. False once the first chain has diverged; another just stops where it did.
    bool advance(const ThreadPool& pool, Step most = 1);

    // Goes on from each chain's first copy, with another sampler or on a like target. Estimates and
    // diagnostics start afresh.
    void switchTo(std::shared_ptr<const Problem> problem, const Sampler& sampler);

    Step round() const { return round_; }
    const Problem& problem() const { return *problem_; }
    const Sampler& sampler() const { return options_.sampler; }
    const Traces& traces() const { return traces_; }

    // Ages in the traces are in units of `roundsPerUnit`.
    Report report(Step roundsPerUnit = 1) const;
    // Judges all but this share of the draws, given the series of a report and of theory.
    Measurement diagnosis(double warmUp, const Values& values, Remedies remedies) const;
    static FrameTypes frameTypes();  // Of a report and its analysis, but for the problem's own.

    void archive(const Archive& archive);

private:
    void startChains(const std::vector<Point>& starts);
    void play(Step rounds);
    void drawParameters();
    void retarget(std::size_t chain);
    void observe();
    void addAcceptance(Report& report) const;
    bool dropsBurnIn() const;
    void addEstimates(Report& report) const;
    double largestDeviationIn(const Tensor<float>& trace) const;

    std::shared_ptr<const Problem> problem_;
    TracedChainsOptions options_;
    std::vector<Variable> variables_;
    std::vector<std::unique_ptr<GibbsChain>> chains_;
    // Under a hyperprior, each chain's parameters and the target that they make.
    std::vector<Point> parameters_;
    std::vector<std::unique_ptr<Target>> targets_;
    Step round_ = 0;
    Step switchedAt_ = 0;
    WorkerLog log_{true};
    WorkerLog discarded_;
    Traces traces_;
    History<float> workerTraces_{1, {}};
    std::vector<float> observation_;
    double startDeviation_ = 0;
    Estimates estimates_;
};

}  // namespace tempera
