#pragma once

#include "data/data_set.h"
#include "formats/arrays/array.h"

namespace tempera {

// Whether a frame from a file is one of trace_tracks.h, with a type, shape and values that panels
// can index by.
bool isValidTraceFrame(std::string_view name, const Array& frame, const DataSummary& data);

}  // namespace tempera
