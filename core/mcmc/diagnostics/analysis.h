#pragma once

#include "mcmc/diagnostics/verdict.h"
#include "mcmc/traces.h"
#include "numeric/thread_pool.h"

namespace tempera {

inline constexpr int kRankBins = 20;
inline constexpr int kMostLag = 60;

// The series and frames of diagnostics, with the verdict. It fills in the evidence's diagnoses.
Report analyse(const TraceSample& sample, Evidence evidence, ThreadPool& pool);

// Adds the values and frames of `part`, with `prefix` in front of their names.
void mergeInto(Report& report, const Report& part, const std::string& prefix = {});

}  // namespace tempera
