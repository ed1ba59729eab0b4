#pragma once

#include "kinds/gibbs/samplers/block_sampler.h"
#include "kinds/gibbs/samplers/partition.h"

namespace tempera {

// One chain of a Gibbs sampler. A round is as many steps as there are workers. The target may
// change between rounds, but not its shape.
class GibbsChain {
public:
    struct Origin {
        Point state;
        StreamKey key;
        std::int64_t round = 0;
        std::shared_ptr<const Partition> partition;  // Of a like chain, to save making another.
    };
    struct Start {
        const Target& target;
        GibbsOptions options;
        Origin origin;
    };

    GibbsChain(const GibbsChain&) = delete;
    GibbsChain& operator=(const GibbsChain&) = delete;
    virtual ~GibbsChain() = default;

    // Real workers run freely through these rounds, and meet at their end.
    void advance(const Target& target, WorkerLog& log, std::int64_t rounds = 1) {
        for (const std::int64_t end = round_ + rounds; round_ < end;)
            round_ += play(target, log, end - round_);
    }

    // Real workers, and those that keep only what they need, must be told of a change.
    void retarget(const Target& target) {
        partition_ = std::make_shared<Partition>(target, options_);
    }

    // Each worker's copy of the state, or the only one.
    std::span<const Point> copies() const { return copies_; }
    const Point& state() const { return copies_.front(); }
    const Point& copyOf(int worker) const { return copies_[copies_.size() == 1 ? 0 : worker]; }
    // Where to read a block that this worker owns.
    const Point& copyOfOwner(int worker) const {
        return copyOf(options_.areCopiesChains ? 0 : worker);
    }
    Point ownersState(const Target& target) const;  // Each block as its owner has it.

    const GibbsOptions& options() const { return options_; }
    const std::shared_ptr<const Partition>& partition() const { return partition_; }
    bool hasDiverged() const { return blockSampler_.hasDiverged(); }
    virtual void archive(const Archive& archive);

protected:
    explicit GibbsChain(const Start& start, int copies = 1);

    // Plays at least one round and at most `most`, and says how many.
    virtual std::int64_t play(const Target& target, WorkerLog& log, std::int64_t most) = 0;

    std::int64_t round() const { return round_; }
    std::int64_t firstStepOfRound() const { return round_ * options_.workers; }
    double inRounds(std::int64_t step) const { return options_.inRounds(step); }
    Point& mutableCopy(int worker = 0) { return copies_[worker]; }
    const std::vector<int>& blocksOf(int worker) const {
        return partition_->subdomainOf(worker).own;
    }
    BlockSampler& blockSampler() { return blockSampler_; }
    QuickRandom& random() { return blockSampler_.random(); }

    int randomWorker(double slowdown);  // The last is picked that many times less often.

    // Takes in what real workers did. The timeline keeps their first rounds.
    static constexpr int kRoundsTimed = 4;
    void merge(const std::vector<WorkerLog::Summary>& summaries, WorkerLog& log);

private:
    GibbsOptions options_;
    std::shared_ptr<const Partition> partition_;
    std::vector<Point> copies_;
    BlockSampler blockSampler_;
    std::int64_t round_;
};

// A block of a worker's own, for its step of this number.
inline int chooseBlock(const std::vector<int>& own, bool inOrder, std::int64_t step,
                       QuickRandom& random) {
    return own[inOrder ? step % std::ssize(own) : random.below(static_cast<int>(own.size()))];
}

}  // namespace tempera
