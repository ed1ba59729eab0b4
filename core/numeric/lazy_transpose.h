#pragma once

#include <atomic>
#include <mutex>

#include "numeric/kernels.h"
#include "numeric/thread_pool.h"

namespace tempera {

// A matrix's transpose, made when some thread first asks for it. A copy starts without it.
class LazyTranspose {
public:
    LazyTranspose() = default;
    LazyTranspose(const LazyTranspose& /*other*/) noexcept {}
    LazyTranspose& operator=(const LazyTranspose& /*other*/) noexcept {  // NOLINT(cert-oop54-cpp)
        outdate();
        return *this;
    }
    ~LazyTranspose() = default;

    void outdate() { isCurrent_.store(false, std::memory_order_relaxed); }

    const Matrix& of(const Matrix& source) const {
        if (isCurrent_.load(std::memory_order_acquire)) return transposed_;
        const std::scoped_lock lock(mutex_);
        ThreadPool alone;
        if (!isCurrent_) make(source, alone);
        return transposed_;
    }

    // Ahead of need, while no other thread asks.
    void make(const Matrix& source, ThreadPool& pool) const {
        transposed_.reshape(source.columns(), source.rows());
        pool.forRows(transposed_.allRows(), ThreadPool::kPassCost * source.rows(),
                     [&](Range rows) { kernels::transpose(source, transposed_, rows); });
        isCurrent_.store(true, std::memory_order_release);
    }

private:
    mutable Matrix transposed_;
    mutable std::atomic<bool> isCurrent_ = false;
    mutable std::mutex mutex_;
};

}  // namespace tempera
