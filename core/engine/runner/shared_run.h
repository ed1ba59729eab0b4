#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/run.h"
#include "record/recording.h"
#include "record/run_keys.h"

namespace tempera {

// The one Run that threads add to. Readers get a copy that never changes.
class SharedRun {
public:
    // `sharers` is how many runs have equal parts of the memory budget, if it is a cell of a sweep.
    explicit SharedRun(Run run, int sharers = 0) : run_(std::move(run)), sharers_(sharers) {}

    // The same pointer for as long as nothing has been added.
    std::shared_ptr<const Run> snapshot() const {
        const std::scoped_lock lock(mutex_);
        if (!snapshot_) snapshot_ = std::make_shared<const Run>(run_);
        return snapshot_;
    }

    template <class Edit>
    void edit(const Edit& apply) {
        const std::scoped_lock lock(mutex_);
        snapshot_.reset();
        apply(run_);
    }

    void add(std::size_t arm, Report report) {
        edit([&](Run& run) {
            const bool grows = report.lasting;
            ArmRecording& target = run.recording.arms[arm];
            target.add(std::move(report));
            // The rest of the budget is for the allocator's waste and for snapshots that are in
            // use.
            constexpr double kUsableShare = 0.88;
            const double budget = target.settings[kMemoryBudget] * 1e6 * kUsableShare;
            if (sharers_ > 0) {
                target.fitInto(budget / sharers_);
            } else if (bytesAfterAddingTo(arm) > budget && grows) {
                run.recording.fitInto(budget);
                bytesOfArms_.clear();
            }
        });
    }

private:
    // Weighing every arm at every report would cost the square of their number.
    double bytesAfterAddingTo(std::size_t arm) {
        const std::vector<ArmRecording>& arms = run_.recording.arms;
        if (bytesOfArms_.size() != arms.size()) {
            bytesOfArms_.resize(arms.size());
            std::ranges::transform(arms, bytesOfArms_.begin(), &ArmRecording::bytes);
        }
        bytesOfArms_[arm] = arms[arm].bytes();
        return std::reduce(bytesOfArms_.begin(), bytesOfArms_.end());
    }

    mutable std::mutex mutex_;
    Run run_;
    int sharers_;
    std::vector<double> bytesOfArms_;
    mutable std::shared_ptr<const Run> snapshot_;
};

}  // namespace tempera
