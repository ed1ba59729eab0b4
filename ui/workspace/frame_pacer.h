#pragma once

#include <algorithm>

#include "system/clock.h"

namespace tempera {

// Spaces out frames so that drawing them takes a small share of a core from the engine.
class FramePacer {
public:
    static constexpr int kShortestMilliseconds = 16;

    // Called on the GUI thread, once in each frame. Gives the time until the next.
    int nextMilliseconds() {
        const double spent = 1e3 * threadSeconds();
        const double last = std::min(spent - spent_, kShare * kLongestMilliseconds);
        spent_ = spent;
        // Some frames redraw one panel, and some all of them.
        usualCost_ += (last - usualCost_) / 4;
        return std::max(kShortestMilliseconds, static_cast<int>(usualCost_ / kShare));
    }

private:
    static constexpr double kShare = 0.13;
    static constexpr double kLongestMilliseconds = 400;

    double spent_ = 0;
    double usualCost_ = 0;
};

}  // namespace tempera
