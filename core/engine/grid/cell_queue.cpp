

#include "engine/grid/cell_queue.h"

#include <utility>

#include "system/clock.h"
#include "system/memory.h"

namespace tempera {

CellQueue::CellQueue(SharedRun& shared, const RunnerOptions& options, std::function<void()> wake)
    : shared_(&shared) {
    const auto run = shared.snapshot();
    const std::vector<ArmRecording>& arms = run->recording.arms;
    const auto cells = static_cast<int>(arms.size());
    const double fitting = usableMemoryBytes() / 2 / checkArms(run->recording);
    const bool real = hasRealWorkers(run->recording);
    if (Ranks::joined() && !real) remote_.emplace(*Ranks::joined());
    const int lanes =
        real || remote_
            ? 1
            : std::min(cells, static_cast<int>(std::clamp<double>(fitting, 1, options.threads)));
    // Equal seconds are equal computing only on equal numbers of threads.
    const bool timed =
        std::ranges::any_of(arms, [](const ArmRecording& arm) { return arm.secondsAllowed() > 0; });
    mostLanes_ = lanes;
    cellOptions_ = {.threads = timed || real || remote_ ? 1 : options.threads / lanes,
                    .cells = cells,
                    .onRest = std::move(wake)};
    showSeconds_ = 0.1 + 0.0005 * cells;
}

bool CellQueue::tend(Step until) {
    if (std::exchange(until_, until) != until) {
        for (auto& [index, lane] : lanes_)
            until > 0 ? lane.runner->play(until) : lane.runner->pause();
        show();
        next_ = 0;
    }
    bool busy = collect();
    busy |= startCells();
    // A pause does not wait for other ranks: their cells stay as they were until they come back.
    busy |= remote_ && !remote_->isIdle() && until_ > 0;
    if (!busy || secondsNow() >= shownAt_ + showSeconds_) show();
    return busy;
}

double CellQueue::nextTending() const {
    constexpr double kAskSeconds = 0.01;
    return remote_ ? secondsNow() + kAskSeconds : shownAt_ + showSeconds_;
}

// True while any lane is at work.
bool CellQueue::collect() {
    while (auto returned = remote_ ? remote_->collect() : std::nullopt) {
        auto& [index, arm] = *returned;
        unshown_[index] = std::move(arm);
    }
    bool busy = false;
    refined_.reset();
    for (auto lane = lanes_.begin(); lane != lanes_.end();) {
        const Runner::Snapshot now = lane->second.runner->snapshot();
        if (now.failure) {
            unshown_[lane->first] = std::move(lane->second.before);
            lanes_.erase(lane);
            std::rethrow_exception(now.failure);
        }
        const ArmRecording& arm = unshown_[lane->first] = now.run->recording.arms.front();
        busy |= !now.resting || (now.refined && until_ > 0);
        if (now.resting) lane->second.before = arm;
        // A paused lane keeps its simulation, as every save pauses them all.
        const bool done = now.resting && !now.refined && (until_ > 0 || arm.hasEnded());
        if (now.refined) refined_ = now.refined;
        lane = done ? lanes_.erase(lane) : std::next(lane);
    }
    return busy;
}

bool CellQueue::startCells() {
    const auto run = shared_->snapshot();
    bool started = false;
    const auto hasRemoteRoom = [&] { return remote_ && remote_->hasRoom(); };
    for (; next_ < run->recording.arms.size() && (lanes_.size() < mostLanes_ || hasRemoteRoom());
         ++next_) {
        const ArmRecording& arm =
            unshown_.contains(next_) ? unshown_.at(next_) : run->recording.arms[next_];
        if (arm.hasEnded() || arm.step >= until_ || lanes_.contains(next_) ||
            (remote_ && remote_->has(next_)))
            continue;
        Run alone{.experiment = {run->experiment.base, {run->experiment.arms[next_]}},
                  .recording = {{arm}}};
        if (hasRemoteRoom()) {
            remote_->start(next_, alone, until_, cellOptions_.cells);
            continue;
        }
        Lane& lane =
            lanes_[next_] = {std::make_unique<Runner>(std::move(alone), cellOptions_), arm};
        lane.runner->play(until_);
        started = true;
    }
    return started;
}

void CellQueue::show() {
    shownAt_ = secondsNow();
    if (unshown_.empty()) return;
    shared_->edit([&](Run& run) {
        for (auto& [index, arm] : unshown_) {
            // Its labels may have changed while it ran.
            ArmRecording& shown = run.recording.arms[index];
            std::tie(arm.name, arm.cell, arm.colour) =
                std::tie(shown.name, shown.cell, shown.colour);
            shown = std::move(arm);
        }
        run.build = thisBuild();
    });
    unshown_.clear();
    // The copy is made here, so that the window's thread need not.
    std::ignore = shared_->snapshot();
}

}  // namespace tempera
