#pragma once

#include "data/data_set.h"
#include "formats/arrays/array.h"

namespace tempera {

// Whether a frame from a file is one of truth_tracks.h that panels can index safely.
bool isValidTruthFrame(std::string_view name, const Array& frame, const DataSummary& data);

}  // namespace tempera
