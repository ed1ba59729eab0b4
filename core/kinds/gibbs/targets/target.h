#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <vector>

#include "numeric/quick_random.h"
#include "numeric/range.h"

namespace tempera {

using Point = std::vector<double>;

// For a state that threads share without locks. Relaxed atomics cost no more than plain moves.
inline double loadShared(const double& place) {
    return std::atomic_ref(const_cast<double&>(place)).load(std::memory_order_relaxed);
}
inline void storeShared(double& place, double value) {
    std::atomic_ref(place).store(value, std::memory_order_relaxed);
}

// One block's full conditional, as plain numbers. The field of each of its coordinates is a shift
// plus a weighted sum of coordinates outside the block.
struct Conditional {
    enum Law : std::uint8_t { Normal, Spin, Bit };
    struct Link {
        int row = 0;  // Within the block; rising.
        int column = 0;
        double weight = 0;
    };

    Law law = Normal;
    Point shift;
    std::vector<Link> links;
    // For Normal, L with LL' = J_BB. Each row has as many entries, and ends on the diagonal.
    Point factor;
};

// A distribution, known by its full conditionals. Coordinates are drawn in consecutive blocks, and
// a block's conditional has the form g(v) exp(v'h): the rest of the state acts only through the
// field h. That is Jm for a Gaussian, and the log-odds for a bit.
class Target {
public:
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    virtual ~Target() = default;

    int size() const { return size_; }
    int blockSize() const { return blockSize_; }
    int blocks() const { return divideRoundingUp(size_, blockSize_); }
    Range coordinates(int block) const {
        return {block * blockSize_, std::min(size_, (block + 1) * blockSize_)};
    }

    virtual void field(const Point& state, int block, std::span<double> field) const = 0;
    virtual void draw(int block, std::span<const double> field, QuickRandom& random,
                      std::span<double> values) const = 0;

    // It comes with no links, and is filled in.
    virtual void describe(int block, Conditional& conditional) const = 0;

    // The other blocks that this one's field depends on.
    virtual std::span<const int> inputs(int block) const = 0;

    // By default each worker owns a run of consecutive blocks.
    virtual int owner(int block, int workers) const {
        return static_cast<int>(std::int64_t{block} * workers / blocks());
    }

    // A sampler has diverged once it draws a value beyond this.
    virtual double bound() const { return kUsualBound; }

protected:
    static constexpr double kUsualBound = 1e6;

    explicit Target(int size, int blockSize = 1)
        : size_(size), blockSize_(std::min(size, blockSize)) {}

private:
    int size_;
    int blockSize_;
};

}  // namespace tempera
