#pragma once

#include <mutex>
#include <optional>

#include "data/data_set.h"
#include "kinds/rbm/truth/mixing.h"
#include "record/report.h"
#include "settings/settings.h"

namespace tempera {

// The exact burn-in of a 4x4 model from the start that the settings name, as frames and series.
class BurnInMeasure {
public:
    BurnInMeasure(const Settings& settings, const BitMatrix& data);

    Report ofModel(const Parameters& model, const ThreadPool& pool) const;
    // For a model that is the same in every call, so that only the first one takes time.
    Report ofFixedModel(const Parameters& model, Step sweeps, const ThreadPool& pool);

private:
    Probabilities start_;
    Step sweepsScored_;
    std::mutex mutex_;
    std::optional<BurnIn> fixed_;
};

}  // namespace tempera
