#pragma once

#include <optional>

#include "kinds/rbm/training/trainer.h"
#include "numeric/unit_matrix.h"
#include "record/report.h"

namespace tempera {

// One update, stage by stage: the last sweep of the first cold chain, the swaps that follow it on
// the first ladder, and the change of the weights. It tells of the first few hidden units and
// pairs.
struct UpdateStages {
    static constexpr int kMostUnits = 12;
    static constexpr int kMostSwaps = 6;

    struct Layer {
        std::vector<float> bias;
        std::vector<float> input;  // With the bias.
        std::vector<float> state;  // As drawn.
    };
    struct Replica {
        float beta = 0;
        float energy = 0;
        std::vector<float> state;
    };
    struct Swap {
        Replica colder;
        Replica hotter;
        float chance = 0;
        float accepted = 0;
    };
    struct Unit {
        std::vector<float> weights;  // That the chain ran under.
        // The means of v p(h | v), and what the update did to the weights.
        std::vector<float> ofData;
        std::vector<float> ofSamples;
        std::vector<float> change;
    };

    std::vector<float> start;
    Layer hidden;
    Layer visible;
    std::vector<Swap> swaps;
    std::vector<Unit> units;
    float rate = 0;

    Tensor<float> toFrame() const;
    static std::optional<UpdateStages> fromFrame(const TensorView<float>& frame,
                                                 int pixels);  // None if damaged.
};

namespace frames {
extern const Frame<float> kNextUpdate;
}  // namespace frames

// Whether it is asked for, and the method's update is made of block Gibbs sweeps.
bool hasSlowMotion(const Settings& settings);

// Lets a copy of the trainer make the next update, and records its stages, unless it diverges.
void addNextUpdate(Report& report, Trainer& trainer, const Examples& data);

}  // namespace tempera
