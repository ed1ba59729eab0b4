#include "kinds/gibbs/transports/shared_memory.h"

namespace tempera {

SharedMemoryGibbs::SharedMemoryGibbs(const Start& start, const Options& own)
    : GibbsChain(start),
      own_(own),
      lastWrites_(start.target.blocks(), -1),
      earlierWrites_(std::max(1, own.delays.most), -1),
      overwritten_(earlierWrites_.size() * start.target.blockSize()) {}

std::int64_t SharedMemoryGibbs::play(const Target& target, WorkerLog& log, std::int64_t /*most*/) {
    Point& memory = mutableCopy();
    for (int turn = 0; turn < options().workers; ++turn) {
        const std::int64_t now = firstStepOfRound() + turn;
        const int worker = randomWorker(own_.slowdown);
        const int block = chooseBlock(blocksOf(worker), false, now, random());

        readStale(target, worker, block, now, log);
        const Draw drawn = blockSampler().propose(target, memory, block);
        for (const auto& [coordinate, value] : patched_) memory[coordinate] = value;

        const double alpha = blockSampler().acceptance(target, memory, block, drawn, log);
        const bool taken = !own_.testsDraws || random().chance(alpha);
        remember(target, block, now);
        if (taken) put(target, block, drawn.values, memory);
        if (!log.keepsEvents()) continue;
        log.note({taken ? WorkerEvent::Update : WorkerEvent::Rejected, inRounds(now), worker, block,
                  inRounds(now), worker, alpha});
    }
    return 1;
}

void SharedMemoryGibbs::readStale(const Target& target, int worker, int block, std::int64_t now,
                                  WorkerLog& log) {
    const bool isReplay = own_.delays.isReplay();
    patched_.clear();
    for (const int input : target.inputs(block)) {
        // A replay counts every read, as the real workers did, also of what it cannot have missed.
        if (!isReplay && lastWrites_[input] < now - own_.delays.most) continue;
        const int delay = own_.delays.draw(random());
        if (isReplay) log.staleness.add(delay);
        const std::int64_t firstUnseen = std::max<std::int64_t>(0, now - delay);
        std::int64_t missed = lastWrites_[input];
        if (missed < firstUnseen) continue;
        if (log.keepsEvents()) {
            log.note({WorkerEvent::Missed, inRounds(now), worker, input, inRounds(missed),
                      target.owner(input, options().workers)});
        }
        // The second test keeps a damaged state from looping for ever.
        for (std::int64_t earlier = earlierWrites_[slotOf(missed)];
             earlier >= firstUnseen && earlier < missed; earlier = earlierWrites_[slotOf(missed)]) {
            missed = earlier;
        }
        auto old = overwritten_.begin() + slotOf(missed) * target.blockSize();
        const auto [first, end] = target.coordinates(input);
        for (int i = first; i < end; ++i) {
            patched_.emplace_back(i, std::exchange(mutableCopy()[i], *old++));
        }
    }
}

void SharedMemoryGibbs::remember(const Target& target, int block, std::int64_t now) {
    const auto [first, end] = target.coordinates(block);
    earlierWrites_[slotOf(now)] = std::exchange(lastWrites_[block], now);
    std::copy(state().begin() + first, state().begin() + end,
              overwritten_.begin() + slotOf(now) * target.blockSize());
}

void SharedMemoryGibbs::archive(const Archive& archive) {
    GibbsChain::archive(archive);
    archive.field("last_writes", lastWrites_);
    archive.field("earlier_writes", earlierWrites_);
    archive.field("overwritten", overwritten_);
}

}  // namespace tempera
