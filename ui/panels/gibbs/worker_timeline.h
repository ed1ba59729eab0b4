#pragma once

#include "panels/panel.h"

namespace tempera {

// The numbers of the oldest and the newest event that the workers' timeline can show now.
struct EventRange {
    std::int64_t first = 1;
    std::int64_t last = 0;
};
EventRange eventRange(const Scene& scene);

}  // namespace tempera
