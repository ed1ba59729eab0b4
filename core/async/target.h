#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "numeric/quick_random.h"
#include "numeric/range.h"

namespace tempera {

using Point = std::vector<double>;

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
