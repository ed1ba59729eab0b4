#pragma once

#include "kinds/rbm/training/trainer.h"
#include "kinds/rbm/truth/state_map.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "record/history.h"
#include "record/simulation.h"

namespace tempera {

namespace series {
inline constexpr const char* kModeError = "mode_error";
inline constexpr const char* kChainModeError = "chain_mode_error";
}  // namespace series

namespace frames {
extern const Frame<float> kMapData;
extern const Frame<float> kMapTrails;
extern const Frame<float> kMapModel;
extern const Frame<double> kLandscapes;
extern const Frame<double> kModeShares;
}  // namespace frames

// Records the mode map and the shares of the modes.
class ModeRecorder {
public:
    static constexpr int kChainsCounted = 16;
    static constexpr int kMostRungs = 12;

    // `data` must outlive the watcher.
    ModeRecorder(const DataSet& data, const TruthOptions& options, const Trainer& trainer);

    void observe(const Trainer& trainer);
    void startAfresh(const Trainer& trainer);  // After a change of sampler.
    void addTo(Report& report, const Trainer& trainer) const;
    Measurement measurement(const Trainer& trainer) const;
    void archive(const Archive& archive);

private:
    std::vector<double> betasShown(const Trainer& trainer) const;
    std::vector<float> hotEndOf(const Trainer& trainer) const;

    const DataSet* data_;
    bool onGrid_;
    int stepsCounted_;
    StateMap map_;
    Matrix baseRates_;
    std::vector<double> dataShares_;
    // Of every visible state; null if there are too many, or no modes.
    std::shared_ptr<const std::vector<int>> modeOfState_;
    std::vector<double> fixedShares_;  // Of a model that does not learn, summed once.
    std::vector<int> rungs_;           // That are followed.
    int followed_ = 0;                 // Chains on each of them.
    History<float> trails_{1, {}};
    History<std::uint8_t> modes_{1, {}};
};

}  // namespace tempera
