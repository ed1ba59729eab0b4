#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>

#include "numeric/range.h"

namespace tempera {

// Unwinds work whose result nobody wants any more.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

// Spreads work over threads. The caller takes part, so calls may nest or come from several threads.
// All heavy work passes through here, which makes it the one place that polls the stop token.
class ThreadPool {
public:
    // A pass over the weights is bound by memory: each costs as much as this many additions in a
    // sweep.
    static constexpr double kPassCost = 16;

    explicit ThreadPool(int threads = 1, std::stop_token stop = {});
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int threads() const { return threads_; }

    void throwIfCancelled() const {
        if (stop_.stop_requested()) throw Cancelled();
    }

    // Calls task(0) to task(count - 1) and waits for them. Rethrows what one of them threw.
    void forEach(int count, const std::function<void(int)>& task);

    // Calls work(part) for parts that cover `rows`. `costPerRow`, about the number of weights that
    // a row touches, decides whether splitting pays.
    template <class Work>
    void forRows(Range rows, double costPerRow, const Work& work) {
        throwIfCancelled();
        const double cost = costPerRow * rows.size();
        if (cost < kWorthSplitting) {
            work(rows);
            return;
        }
        const int parts = partsFor(rows, cost, threads_);
        forEach(parts, [&](int part) { work(partOf(rows, part, parts)); });
    }

    // Calls work(rows, columns) for blocks that cover the result of a product. Columns are shared
    // out before rows, so that a thread reads only its own part of the weights.
    template <class Work>
    void forBlocks(Range rows, int columns, double costPerRow, const Work& work) {
        throwIfCancelled();
        const double cost = costPerRow * rows.size();
        if (cost < kWorthSplitting) {
            work(rows, kAllColumns);
            return;
        }
        const Range strips{0, std::max(1, (columns + kStripColumns / 2) / kStripColumns)};
        int across = std::min(threads_, strips.size());
        while (threads_ % across != 0) --across;
        const int down = partsFor(rows, cost / across, threads_ / across);
        forEach(across * down, [&](int block) {
            const auto [first, end] = partOf(strips, block % across, across);
            work(partOf(rows, block / across, down),
                 Range{first * kStripColumns,
                       end == strips.end ? kAllColumns.end : end * kStripColumns});
        });
    }

private:
    static int partsFor(Range rows, double cost, int threads) {
        const double wanted = std::max<double>(threads, cost / kLongestTask);
        return static_cast<int>(std::min<double>(rows.size(), wanted));
    }
    static Range partOf(Range whole, std::int64_t part, int parts) {
        return {whole.begin + static_cast<int>(part * whole.size() / parts),
                whole.begin + static_cast<int>((part + 1) * whole.size() / parts)};
    }

    static constexpr double kWorthSplitting = 3e6;
    static constexpr double kLongestTask = 3e8;  // Some milliseconds, so that a stop is prompt.

    class Helpers;
    int threads_;
    std::stop_token stop_;
    std::unique_ptr<Helpers> helpers_;
};

}  // namespace tempera
