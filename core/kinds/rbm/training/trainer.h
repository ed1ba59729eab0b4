#pragma once

#include <memory>
#include <optional>

#include "kinds/rbm/methods/pcd.h"
#include "kinds/rbm/training/batches.h"
#include "kinds/rbm/training/centring.h"
#include "kinds/rbm/training/gradient.h"
#include "kinds/rbm/training/schedule.h"

namespace tempera {

struct TrainerOptions {
    std::uint64_t seed = 0;
    int batch = 1;
    RateSchedule schedule;
    double momentum = 0;
    double weightDecay = 0;
    Method method = pcd({});
    bool centred = false;
    bool frozen = false;  // Only the sampler runs, and any fast weights of its own learn.
};

// Stochastic gradient ascent on the log-likelihood.
class Trainer {
public:
    // `data` must outlive the trainer. Without `chainStarts`, chains start from noise.
    Trainer(Parameters start, const Examples& data, TrainerOptions options,
            UnitMatrix chainStarts = {});

    // False if the parameters would stop being finite; the model and the step then stay.
    bool update(ThreadPool& pool);

    // The seed and the batch size must stay. True if a new sampler took over the old one's chains.
    bool reconfigure(TrainerOptions options);

    Step step() const { return step_; }
    const TrainerOptions& options() const { return options_; }
    const Rbm& model() const { return model_; }
    const NegativePhase& sampler() const { return *sampler_; }
    // The last update's examples.
    const UnitMatrix& batch() { return batches_.at(step_ - 1); }
    void showTo(ChainObserver& observer) { sampler_->showTo(observer); }

    // Its chains go on from where they are, and its model stays as it is.
    std::unique_ptr<Trainer> frozenCopy() const;

    void archive(const Archive& archive);

private:
    std::unique_ptr<NegativePhase> newSampler() const;
    void allocateExtras();
    void roundModel(int fractionBits);
    float rate() const;
    bool stepsInPlace(int examples) const;
    void estimateGradient(const UnitMatrix& batch, const UnitMatrix& negatives, ThreadPool& pool);
    bool takeGradientStep(ThreadPool& pool);

    TrainerOptions options_;
    const Examples* data_;
    UnitMatrix chainStarts_;
    Step step_ = 0;
    Rbm model_;
    Batches batches_;
    std::unique_ptr<NegativePhase> sampler_;

    Step samplerSince_ = 0;
    GradientEstimator estimator_;
    Parameters gradient_;
    std::optional<Parameters> velocity_;
    std::optional<Centring> centring_;
};

}  // namespace tempera
