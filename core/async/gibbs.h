#pragma once

#include <memory>

#include "async/target.h"
#include "async/witness.h"

namespace tempera {

struct GibbsOptions {
    enum Method : std::uint8_t { Sequential, Synchronous, Async, AsyncMh };

    Method method = Async;
    int workers = 4;  // At most one for each block.
    bool fixedScan = false;
    int innerSweeps = 1;
    bool sharedMemory = false;
    double transmit = 1;
    int leastDelay = 0;  // In worker steps.
    int mostDelay = 0;
    bool lockstep = false;
    double slowdown = 1;  // Of the last worker.

    bool isAsynchronous() const { return method == Async || method == AsyncMh; }
    bool operator==(const GibbsOptions&) const = default;
};

// One chain of a Gibbs sampler. A round is as many steps as there are workers. The target may
// change between rounds, but not its shape.
class GibbsChain {
public:
    struct Start {
        Point state;
        StreamKey key;
        std::int64_t round = 0;
    };

    GibbsChain(const GibbsChain&) = delete;
    GibbsChain& operator=(const GibbsChain&) = delete;
    virtual ~GibbsChain() = default;

    void advance(const Target& target, Witness& witness) {
        playRound(target, witness);
        ++round_;
    }

    // Each worker's copy of the state, or the only one.
    std::span<const Point> copies() const { return copies_; }
    const Point& state() const { return copies_.front(); }
    const Point& copyOf(int worker) const { return copies_[copies_.size() == 1 ? 0 : worker]; }

    const GibbsOptions& options() const { return options_; }
    bool hasDiverged() const { return diverged_ != 0; }
    virtual void archive(const Archive& archive);

protected:
    GibbsChain(const Target& target, const GibbsOptions& options, const Start& start, int copies);

    virtual void playRound(const Target& target, Witness& witness) = 0;

    std::int64_t firstStepOfRound() const { return round_ * options_.workers; }
    double inRounds(std::int64_t step) const {
        return static_cast<double>(step) / options_.workers;
    }
    Point& mutableCopy(int worker = 0) { return copies_[worker]; }
    const std::vector<int>& blocksOf(int worker) const { return owned_[worker]; }
    QuickRandom& random() { return random_; }

    int randomWorker();  // The slow one is picked less often.
    int randomBlockOf(int worker) {
        return owned_[worker][random_.below(static_cast<int>(owned_[worker].size()))];
    }

    // A draw from a block's conditional, valid until the next one.
    struct Proposal {
        std::span<const double> values;
        std::span<const double> field;
    };
    Proposal propose(const Target& target, const Point& state, int block);

    // The MH acceptance probability of putting a proposal that was drawn elsewhere into `state`.
    double acceptance(const Target& target, const Point& state, int block, const Proposal& proposal,
                      Witness& witness);

    static void put(const Target& target, int block, std::span<const double> values, Point& state) {
        auto place = state.begin() + target.coordinates(block).begin;
        for (const double value : values) *place++ = value;
    }

private:
    GibbsOptions options_;
    std::vector<std::vector<int>> owned_;
    std::vector<Point> copies_;
    QuickRandom random_;
    std::int64_t round_;
    std::uint8_t diverged_ = 0;
    Point values_;
    Point field_;
    Point ownField_;
};

std::unique_ptr<GibbsChain> makeGibbsChain(const Target& target, GibbsOptions options,
                                           const GibbsChain::Start& start);

}  // namespace tempera
