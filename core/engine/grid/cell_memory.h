#pragma once

#include "engine/run.h"

namespace tempera {

// Every cell of a sweep keeps its curves and its last state, within an equal share of
// record.budget. Raises a budget that was left to its default until they fit. Throws InputError if
// a chosen budget, or the machine, is too small.
void makeRoomForCells(Run& run, const std::stop_token& stop);

}  // namespace tempera
