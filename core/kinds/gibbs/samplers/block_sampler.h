#pragma once

#include "kinds/gibbs/samplers/worker_log.h"
#include "kinds/gibbs/targets/target.h"
#include "record/archive.h"

namespace tempera {

// A draw from a block's conditional, and the field that it was drawn in.
struct Draw {
    std::span<const double> values;
    std::span<const double> field;
};

// The steps that every Gibbs sampler is made of, with their random stream.
class BlockSampler {
public:
    BlockSampler(const Target& target, StreamKey key);

    // Valid until the next one.
    Draw propose(const Target& target, const Point& state, int block);

    // Another from the same conditional, which leaves that one valid.
    std::span<const double> drawAgain(const Target& target, int block,
                                      std::span<const double> field);

    // The MH acceptance probability of putting a draw that was drawn elsewhere into `state`.
    double acceptance(const Target& target, const Point& state, int block, const Draw& draw,
                      WorkerLog& log);

    QuickRandom& random() { return random_; }
    bool hasDiverged() const { return diverged_ != 0; }
    void markDiverged() { diverged_ = 1; }
    void archive(const Archive& archive);

private:
    QuickRandom random_;
    std::uint8_t diverged_ = 0;
    int blockSize_;
    // Values, their field, the receiver's, and other values. It is padded, as threads would share
    // cache lines.
    Point scratch_;
};

inline void put(const Target& target, int block, std::span<const double> values, Point& state) {
    auto place = state.begin() + target.coordinates(block).begin;
    for (const double value : values) storeShared(*place++, value);
}

}  // namespace tempera
