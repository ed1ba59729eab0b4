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
class Workers {
public:
    explicit Workers(int threads = 1, std::stop_token stop = {});
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    static int availableCores();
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
        const double wanted = std::max<double>(threads_, cost / kLongestTask);
        const auto parts = static_cast<int>(std::min<double>(rows.size(), wanted));
        const auto edge = [&](std::int64_t part) {
            return rows.begin + static_cast<int>(part * rows.size() / parts);
        };
        forEach(parts, [&](int part) { work(Range{edge(part), edge(part + 1)}); });
    }

private:
    static constexpr double kWorthSplitting = 3e6;
    static constexpr double kLongestTask = 3e8;  // Some milliseconds, so that a stop is prompt.

    class Pool;
    int threads_;
    std::stop_token stop_;
    std::unique_ptr<Pool> pool_;
};

}  // namespace tempera
