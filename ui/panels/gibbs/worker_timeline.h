#pragma once

#include "panels/panel.h"

namespace tempera {

extern const Key<std::int64_t> kEventOption;

// The numbers of the oldest and the newest event that the workers' timeline can show now.
struct EventRange {
    std::int64_t first = 1;
    std::int64_t last = 0;
    bool growsWithEachStep = false;  // One more step of the run adds events.
};
EventRange eventRange(const Scene& scene);

}  // namespace tempera
