#pragma once

#include "kinds/rbm/truth/couplings.h"
#include "kinds/rbm/truth/features.h"
#include "kinds/rbm/truth/mode_recorder.h"

namespace tempera {

class BurnInMeasure;

namespace series {
inline constexpr const char* kRelaxationTime = "relaxation_time";
inline constexpr const char* kPhaseError = "phase_error";
}  // namespace series

// Records those pictures of the truth that the settings ask for. It never touches the sampler.
class TruthRecorder {
public:
    static constexpr int kUpdatesCompared = 1000;  // For the error of the negative phase.

    // `data` must outlive the watcher.
    TruthRecorder(const Settings& settings, const DataSet& data, const Trainer& trainer);

    void observe(const Trainer& trainer);      // After each update.
    void startAfresh(const Trainer& trainer);  // After a change of sampler.
    void addTo(Report& report, const Trainer& trainer) const;
    static FrameTypes frameTypes();
    void archive(const Archive& archive);

    // In rising order of cost. Each may be empty.
    Measurement scores(const Trainer& trainer) const;
    Measurement features(const Trainer& trainer) const;
    Measurement mixing(const Trainer& trainer) const;

private:
    void forgetNegatives(const Trainer& trainer);
    Measurement phaseError(const Trainer& trainer) const;

    const DataSet* data_;
    TruthOptions options_;
    std::shared_ptr<const FeatureComparison> features_;
    std::shared_ptr<const Couplings> couplings_;
    std::shared_ptr<BurnInMeasure> burnIn_;
    std::optional<ModeRecorder> modes_;
    History<std::uint16_t> negatives_{1, {}};
};

}  // namespace tempera
