#pragma once

#include "rbm/trainer.h"
#include "record/simulation.h"
#include "simulations/features.h"
#include "simulations/truth_settings.h"

namespace tempera {

// Records those pictures of the truth that the settings ask for. It never touches the sampler.
class TruthWatcher {
public:
    // `data` must outlive the watcher.
    TruthWatcher(const Settings& settings, const DataSet& data);

    void addTo(Report& report) const;
    Measurement features(const Trainer& trainer) const;

private:
    const DataSet* data_;
    TruthOptions options_;
    std::shared_ptr<const FeatureComparison> features_;
};

// One measurement that takes both. Either may be empty.
Measurement together(Measurement first, Measurement second);

}  // namespace tempera
