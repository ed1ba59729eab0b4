#pragma once

#include <functional>

#include "record/recording.h"
#include "record/run_keys.h"

namespace tempera {

// Where playing stops: at a step, or sooner, at the first recorded point that meets a condition.
// The condition sees all measurements of that point, so the stop does not depend on timing.
struct Goal {
    Step step = kLatest;
    std::function<bool(const Recording&)> isMet;

    bool isAskedAt(const Recording& recording) const {
        const Step every = recording.arms.front().settings[kRecordEvery];
        return isMet && recording.frontier() % every == 0;
    }
    // Of a run at rest.
    bool isReachedBy(const Recording& recording) const {
        return recording.hasEnded() || recording.frontier() >= step ||
               (isAskedAt(recording) && isMet(recording));
    }
};

}  // namespace tempera
