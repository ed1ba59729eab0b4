#pragma once

#include "engine/experiment/experiment.h"

// The grid of a sweep.
namespace tempera {

// Arm by arm, with the last key changing fastest. Empty without a sweep.
std::vector<GridCell> cellsOf(const Experiment& experiment);

// The experiment with an arm for each cell and no sweep. A swept value wins over an arm's own.
Experiment expanded(const Experiment& experiment);

// Cells that differ only in such keys are repeats of each other.
bool isSeedKey(std::string_view key);

}  // namespace tempera
