#pragma once

#include <mutex>
#include <optional>

#include "kinds/rbm/truth/enumeration.h"
#include "kinds/rbm/truth/mixing.h"
#include "kinds/rbm/truth/truth_settings.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// A moment of burn-in is its sweeps and its total variation, and then the probability of each cell.
inline constexpr int kBurnInHead = 2;

namespace frames {
extern const Frame<double> kBurnIn;
extern const Frame<double> kBurnInNow;
}  // namespace frames

// The exact burn-in of a 4x4 model from the start that the settings name, as frames and series.
class BurnInMeasure {
public:
    BurnInMeasure(const Settings& settings, const UnitMatrix& data);

    Report ofModel(const Parameters& model, const ThreadPool& pool) const;
    // For a model that is the same in every call, so that only the first one takes time.
    Report ofFixedModel(const Parameters& model, Step sweeps, const ThreadPool& pool);

private:
    Distribution start_;
    Step sweepsScored_;
    std::mutex mutex_;
    std::optional<BurnIn> fixed_;
};

}  // namespace tempera
