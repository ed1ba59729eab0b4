#pragma once

#include <atomic>
#include <cstdint>

namespace tempera {

// How far long work has come, for another thread to show.
struct WorkDone {
    std::atomic<std::int64_t> done = 0;
    std::atomic<std::int64_t> total = 0;
};

}  // namespace tempera
