#pragma once

#include "data/data_set.h"
#include "settings/settings.h"

// Which pictures of the truth a run can have, and which it has asked for.
namespace tempera {

// Of one row, as surveys and votes are.
inline bool isTabular(const DataSummary& data) {
    return data.shape.rows == 1 && !data.isPlaceholder();
}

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
