#include "kinds/gibbs/transports/threads.h"

#include "numeric/together.h"

namespace tempera {
namespace {

// Reading the others' counts costs cache misses, so only one step in this many is timed.
constexpr int kStepsPerTiming = 251;
constexpr int kMostThreadsShown = 8;

}  // namespace

// What a thread tells the others of its progress. Nothing but the measurements depends on it.
struct alignas(2 * kLineBytes) HogwildGibbs::Progress {
    std::atomic<std::int64_t> writes = 0;
    std::atomic<int> lastBlock = 0;
};

class HogwildGibbs::Thread {
public:
    Thread(HogwildGibbs& chain, int worker, std::uint64_t seed, std::span<Progress> all)
        : chain_(&chain),
          target_(&chain.partition()->partOf(worker)),
          worker_(worker),
          all_(all),
          blockSampler_(*target_, {seed, Purpose::Workers, static_cast<std::uint64_t>(worker)}),
          seen_(all.size()) {}

    WorkerLog::Summary run(std::int64_t steps, bool keepsEvents) {
        const std::int64_t shown =
            keepsEvents && worker_ < kMostThreadsShown
                ? kRoundsTimed * std::min<std::int64_t>(std::ssize(all_), kMostThreadsShown)
                : 0;
        std::int64_t nextTimed = blockSampler_.random().below(kStepsPerTiming);
        for (std::int64_t step = 0; step < steps && !blockSampler_.hasDiverged(); ++step) {
            const int block = chooseBlock(chain_->blocksOf(worker_), chain_->rule_.inOrder,
                                          chain_->round() + step, blockSampler_.random());
            if (step == nextTimed) {
                nextTimed += kStepsPerTiming;
                log_.staleness.add(timedUpdate(block, step, step < shown));
            } else if (step < shown) {
                timedUpdate(block, step, true);
            } else {
                update(block, step);
            }
        }
        return {log_.acceptance, log_.staleness, std::move(events_), blockSampler_.hasDiverged()};
    }

private:
    // Gives the acceptance probability, and whether the draw was taken.
    std::pair<double, bool> update(int block, std::int64_t step) {
        Point& memory = chain_->mutableCopy();
        const Draw drawn = blockSampler_.propose(*target_, memory, block);
        const double alpha = blockSampler_.acceptance(*target_, memory, block, drawn, log_);
        const bool taken =
            !chain_->rule_.testsMessages || alpha == 1 || blockSampler_.random().chance(alpha);
        if (taken) put(*target_, block, drawn.values, memory);
        all_[worker_].lastBlock.store(block, std::memory_order_relaxed);
        all_[worker_].writes.store(step + 1, std::memory_order_relaxed);
        return {alpha, taken};
    }

    // Gives the writes that the others made between its reads and its write.
    std::int64_t timedUpdate(int block, std::int64_t step, bool noted) {
        const auto writesOf = [&](int other) {
            return all_[other].writes.load(std::memory_order_relaxed);
        };
        const auto threads = static_cast<int>(all_.size());
        std::int64_t before = chain_->firstStepOfRound();
        for (int other = 0; other < threads; ++other) before += seen_[other] = writesOf(other);
        const auto [alpha, taken] = update(block, step);
        std::int64_t missed = 0;
        for (int other = 0; other < threads; ++other) {
            seen_[other] = other == worker_ ? 0 : writesOf(other) - seen_[other];
            missed += seen_[other];
        }
        if (!noted) return missed;

        const double now = chain_->inRounds(before + missed);
        for (int other = 0; other < std::min(threads, kMostThreadsShown); ++other) {
            const int written = all_[other].lastBlock.load(std::memory_order_relaxed);
            if (seen_[other] > 0 && std::ranges::count(target_->inputs(block), written) > 0)
                events_.push_back(
                    {WorkerEvent::Missed, now, worker_, written, chain_->inRounds(before), other});
        }
        events_.push_back({taken ? WorkerEvent::Update : WorkerEvent::Rejected, now, worker_, block,
                           now, worker_, alpha, 1});
        return missed;
    }

    HogwildGibbs* chain_;
    const PlainTarget* target_;
    int worker_;
    std::span<Progress> all_;
    BlockSampler blockSampler_;
    WorkerLog log_;
    std::vector<std::int64_t> seen_;
    std::vector<WorkerEvent> events_;
};

std::int64_t HogwildGibbs::play(const Target& /*target*/, WorkerLog& log, std::int64_t most) {
    std::vector<Progress> progress(options().workers);
    std::vector<WorkerLog::Summary> summaries(options().workers);
    runTogether(options().workers, [&, seed = random().bits()](int worker) {
        summaries[worker] = Thread(*this, worker, seed, progress).run(most, log.keepsEvents());
    });
    merge(summaries, log);
    return most;
}

}  // namespace tempera
