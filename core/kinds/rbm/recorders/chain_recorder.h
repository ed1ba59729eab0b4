#pragma once

#include "kinds/rbm/training/trainer.h"
#include "record/history.h"
#include "record/report.h"

namespace tempera {

namespace series {
inline constexpr const char* kModeChanges = "mode_changes";
}  // namespace series

namespace frames {
extern const Frame<float> kEnergyTrace;
extern const Frame<std::uint8_t> kModeTrace;
extern const Frame<std::int64_t> kModeCounts;
}  // namespace frames

// Follows the first few cold chains through every update: their modes and their free energies.
class ChainRecorder {
public:
    static constexpr int kMostChains = 4;
    static constexpr int kStepsKept = 1000;

    // `data` must outlive the watcher.
    ChainRecorder(const DataSet& data, const Trainer& trainer);

    void observe(const Trainer& trainer);
    // After a change of sampler. The counts start again, and the traces too if their number
    // changed.
    void adapt(const Trainer& trainer);
    void addTo(Report& report);
    void archive(const Archive& archive);

private:
    const DataSet* data_;
    int chains_ = 0;
    int modes_;
    Matrix hiddenInput_;
    History<float> energies_{kStepsKept, {0}};
    History<std::uint8_t> recentModes_{kStepsKept, {0}};
    std::vector<std::uint8_t> lastModes_;
    std::vector<std::int64_t> modeCounts_;
    std::int64_t movesSincePoint_ = 0;
    std::int64_t changesSincePoint_ = 0;
};

}  // namespace tempera
