#pragma once

#include "kinds/rbm/training/trainer.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "mcmc/diagnostics/judge.h"
#include "settings/key.h"

namespace tempera {

// The mean free energy of the arm's own chains, less that of chains started afresh on the same
// model, or less the model's exact mean.
namespace series {
inline constexpr const char* kOwnGap = "own_gap";
inline constexpr const char* kOwnGapError = "own_gap_standard_error";
inline constexpr const char* kOwnExactGap = "own_exact_gap";
}  // namespace series

extern const Key<int> kOwnSteps;

// Block Gibbs from training examples. With no sweeps there is none.
struct FreshChains {
    static constexpr int kCount = 32;

    UnitMatrix starts;
    StreamKey key;
    int sweeps = 0;
};

// Lets a frozen copy of a trainer go on for some steps, and judges its chains. Their past will not
// do, since a model that learns moves even perfect chains. The report's names have kOwnPrefix.
Report judgeOwnChains(Trainer& copy, int steps, const RbmProblem& frozen, const FreshChains& fresh,
                      ThreadPool& pool);
FrameTypes ownChainFrames();

// What is known of a trainer's sampler before it has drawn anything.
Evidence evidenceOn(const Trainer& trainer, const RbmProblem& problem);

}  // namespace tempera
