#pragma once

#include <memory>
#include <mutex>

#include "engine/run.h"

namespace tempera {

// The one Run that threads add to. Readers get a copy that never changes.
class Recorder {
public:
    explicit Recorder(Run run) : run_(std::move(run)) {}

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
            if (grows)
                run.recording.fitInto(target.settings.real("record.budget") * 1e6 * kUsableShare);
        });
    }

private:
    mutable std::mutex mutex_;
    Run run_;
    mutable std::shared_ptr<const Run> snapshot_;
};

}  // namespace tempera
