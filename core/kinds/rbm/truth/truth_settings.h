#pragma once

#include "data/data_set.h"
#include "record/report.h"
#include "settings/key.h"

// Which pictures of the truth a run can have, and which it has asked for.
namespace tempera {

// Of one row, as surveys and votes are.
inline bool isTabular(const DataSummary& data) {
    return data.shape.rows == 1 && data.below.layers == 0 && !data.isPlaceholder();
}

enum class BurnInStart : std::uint8_t { AllOff, AllOn, LeftHalf, RightHalf, Noise, Data };

enum class FeatureUse : std::uint8_t { ForTables, Always, Never };

extern const Key<FeatureUse> kFeatures;
extern const Key<bool> kModeMap;
extern const Key<bool> kRelaxation;
extern const Key<bool> kPhaseError;
extern const Key<bool> kSlowMotion;
extern const Key<bool> kBurnIn;
extern const Key<BurnInStart> kBurnInStart;
extern const Key<Step> kBurnInSweeps;

// All but the last of those, which only training has.
Keys truthKeys();

struct TruthOptions {
    TruthOptions(const Settings& settings, const DataSummary& data);

    bool enumerable;  // Every state of the model can be summed.
    bool onGrid;      // And the states have their places on the grid of counts.

    // Asked for, and possible.
    bool features;
    bool modes;
    bool relaxation;
    bool phaseError;
    bool burnIn;
    bool slowMotion;

    int modeSteps;  // Over which the chains' shares of the modes are counted.
};

}  // namespace tempera
