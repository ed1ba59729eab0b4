#pragma once

#include "kinds/rbm/training/trainer.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "mcmc/diagnostics/verdict.h"
#include "record/history.h"

namespace tempera {

// The mean free energy of the arm's own chains, less that of chains started afresh on the same
// model, or less the model's exact mean.
namespace series {
inline constexpr const char* kOwnGap = "own_gap";
inline constexpr const char* kOwnGapError = "own_gap_standard_error";
inline constexpr const char* kOwnExactGap = "own_exact_gap";
}  // namespace series

// Where the negative chains have lately been.
struct OwnDraws {
    std::vector<BitMatrix> recent;  // For each of the first few chains, oldest first.
    BitMatrix now;                  // Of many.
    Step spacing = 1;
    Step age = 0;
    std::optional<Verdict> doubt;  // Of the method.
    bool isTempered = false;
};

// Keeps the states of the first few cold chains, for a stretch in which the model changes little.
class OwnChainRecorder {
public:
    OwnChainRecorder(const Trainer& trainer, Step recordEvery);

    void observe(const Trainer& trainer);
    void startAfresh(const Trainer& trainer);  // After a change of sampler.
    OwnDraws draws(const Trainer& trainer) const;
    void archive(const Archive& archive);

private:
    int pixels_;
    int capacity_;
    Step spacing_;
    History<std::uint64_t> states_{1, {}};
};

// Block Gibbs from training examples. With no sweeps there is none.
struct FreshChains {
    static constexpr int kCount = 32;

    BitMatrix starts;
    StreamKey key;
    int sweeps = 0;
};

// Judges the draws under the present model. All names in the report start with kOwnPrefix.
Report judgeOwnChains(const RbmProblem& frozen, const OwnDraws& draws, const FreshChains& fresh,
                      ThreadPool& pool);
FrameTypes ownChainFrames();

}  // namespace tempera
