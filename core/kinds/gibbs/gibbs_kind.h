#pragma once

#include "engine/run.h"
#include "record/report.h"

namespace tempera {

extern const Key<int> kDrawsJudged;
extern const Key<Step> kTraceSpacing;

// Gibbs samplers on a target. Topic models build on it.
Kind gibbsKind();

// What a new run's input said, and which arms have other numbers of workers than were asked for.
// Each worker needs at least one `share`, such as a block.
std::vector<std::string> notesOnWorkers(const Run& run, std::string_view share);

}  // namespace tempera
