#pragma once

#include <functional>

namespace tempera {

// Calls task(0) to task(count - 1), each on a thread of its own, and waits for them. Unlike
// ThreadPool, it holds every task back until all can start, so that even short ones overlap.
// Rethrows what one of them threw.
void runTogether(int count, const std::function<void(int)>& task);

}  // namespace tempera
