#include "numeric/thread_pool.h"

#include <unsupported/Eigen/CXX11/ThreadPool>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tempera {
namespace {

// The next step of parallel work usually comes sooner than a thread could sleep and be woken.
template <class Condition>
void spinBrieflyUntil(const Condition& holds) {
    using Clock = std::chrono::steady_clock;
    const auto patience = Clock::now() + std::chrono::microseconds(200);
    while (!holds() && Clock::now() < patience) continue;
}

// Each thread begins at its own share of the tasks, and so finds the last call's data in its cache.
// It then takes any that are left, so a helper that wakes late delays nobody.
class TaskGroup {
public:
    TaskGroup(int count, const std::function<void(int)>& task)
        : count_(count), taken_(count), unfinished_(count), task_(&task) {}

    void work(std::int64_t thread, int threads) {
        const auto first = static_cast<int>(count_ < threads ? thread : thread * count_ / threads);
        for (int turn = 0; turn < count_; ++turn) {
            const int index = (first + turn) % count_;
            if (taken_[index].exchange(true)) continue;
            try {
                (*task_)(index);
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                failure_ = std::current_exception();
            }
            if (--unfinished_ == 0) unfinished_.notify_one();
        }
    }

    void wait() {
        spinBrieflyUntil([this] { return unfinished_ == 0; });
        for (int left = unfinished_; left != 0; left = unfinished_) unfinished_.wait(left);
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    int count_;
    std::vector<std::atomic<bool>> taken_;
    std::atomic<int> unfinished_;
    const std::function<void(int)>* task_;
    std::mutex mutex_;
    std::exception_ptr failure_;
};

}  // namespace

class ThreadPool::Helpers {
public:
    explicit Helpers(int threads) : threads_(threads) {}

    void help(const std::shared_ptr<TaskGroup>& group, int helpers) {
        waiting_ += helpers;
        for (int helper = 0; helper < helpers; ++helper) {
            threads_.Schedule([this, group] {
                --waiting_;
                group->work(threads_.CurrentThreadId() + 1, threads_.NumThreads() + 1);
                spinBrieflyUntil([this] {
                    // The caller may be on the same core, with work to do.
                    std::this_thread::yield();
                    return waiting_ > 0;
                });
            });
        }
    }

private:
    std::atomic<int> waiting_ = 0;  // Calls for help that no thread has answered.
    Eigen::ThreadPool threads_;
};

ThreadPool::ThreadPool(int threads, std::stop_token stop)
    : threads_(std::max(1, threads)),
      stop_(std::move(stop)),
      helpers_(threads_ > 1 ? std::make_unique<Helpers>(threads_ - 1) : nullptr) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::forEach(int count, const std::function<void(int)>& task) {
    const std::function<void(int)> checked = [&](int index) {
        throwIfCancelled();
        task(index);
    };
    if (!helpers_ || count <= 1) {
        for (int index = 0; index < count; ++index) checked(index);
        return;
    }
    const auto group = std::make_shared<TaskGroup>(count, checked);
    helpers_->help(group, std::min(threads_, count) - 1);
    group->work(0, threads_);
    group->wait();
}

}  // namespace tempera
