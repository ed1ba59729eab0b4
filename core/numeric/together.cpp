#include "numeric/together.h"

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace tempera {

void runTogether(int count, const std::function<void(int)>& task) {
    std::atomic<int> awaited = count;
    std::vector<std::exception_ptr> failures(count);
    const auto work = [&](int index) {
        for (--awaited; awaited > 0;) std::this_thread::yield();
        try {
            task(index);
        } catch (...) {
            failures[index] = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        try {
            for (int index = 1; index < count; ++index) threads.emplace_back(work, index);
        } catch (...) {
            awaited = 0;  // Lets those that did start come to an end.
            throw;
        }
        work(0);
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace tempera
