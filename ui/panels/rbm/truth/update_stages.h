#pragma once

#include "figure/figure.h"
#include "kinds/rbm/recorders/slow_motion.h"

// The stages of one update as diagrams.
namespace tempera {

struct StageView {
    const UpdateStages* update = nullptr;
    QSize pixels;
    Ink ink;
    bool brief = false;  // It shares the room with the other stages.
    // The hidden unit or the swap, and the pixel, that the formula is about; else the most telling.
    std::optional<int> focus;
    std::optional<int> pixel;
    bool plainGradient = true;  // No momentum, decay or centring.
};

Diagram hiddenStage(const StageView& view);
Diagram visibleStage(const StageView& view);
Diagram swapsStage(const StageView& view);  // There must be a swap.
Diagram weightsStage(const StageView& view);

}  // namespace tempera
