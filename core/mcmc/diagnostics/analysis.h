#pragma once

#include "mcmc/diagnostics/verdict.h"
#include "mcmc/traces.h"
#include "numeric/moments.h"
#include "numeric/thread_pool.h"

namespace tempera {

inline constexpr int kRankBins = 20;
inline constexpr int kMostLag = 60;

// In front of the names of series and frames, for chains that run beside an arm's as a reference.
inline constexpr const char* kReferencePrefix = "reference_";

// Each is the worst over the traced variables.
namespace series {
inline constexpr const char* kRhat = "rhat";
inline constexpr const char* kEssBulk = "ess_bulk";
inline constexpr const char* kEssTail = "ess_tail";
}  // namespace series

namespace frames {
extern const Frame<float> kAutocorrelation;
extern const Frame<float> kRanks;
extern const Frame<double> kSummary;
}  // namespace frames

struct SummaryColumn {
    enum Index : std::uint8_t { Mean, Sd, Rhat, EssBulk, EssTail, Mcse, Draws, Verdict, Count };
};

// The series and frames of diagnostics, with the verdict. It fills in the evidence's diagnoses.
Report analyse(const TraceSample& sample, Evidence evidence, ThreadPool& pool);
FrameTypes analysisFrames();

}  // namespace tempera
