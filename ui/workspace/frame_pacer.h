#pragma once

#include <algorithm>

#include "system/clock.h"

namespace tempera {

// Spaces out frames so that drawing them takes a small share of a core from the engine. It takes
// a larger one where that is needed for 30 frames a second.
class FramePacer {
public:
    static constexpr int kShortestMilliseconds = 16;

    // Called on the GUI thread, once in each frame. Gives the time until the next.
    int nextMilliseconds() {
        const double spent = 1e3 * threadSeconds();
        const double last = std::min(spent - spent_, kLargerShare * kLongestMilliseconds);
        spent_ = spent;
        // Some frames redraw one panel, and some all of them.
        usualCost_ += (last - usualCost_) / 4;
        const double smooth = std::max(kSmoothMilliseconds, usualCost_ / kLargerShare);
        return std::max(kShortestMilliseconds,
                        static_cast<int>(std::min(smooth, usualCost_ / kShare)));
    }

private:
    static constexpr double kShare = 0.13;
    static constexpr double kLargerShare = 0.5;
    static constexpr double kSmoothMilliseconds = 30;
    static constexpr double kLongestMilliseconds = 200;

    double spent_ = 0;
    double usualCost_ = 0;
};

}  // namespace tempera
