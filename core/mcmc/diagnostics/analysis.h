#pragma once

#include "mcmc/diagnostics/judge.h"
#include "mcmc/traces.h"
#include "numeric/moments.h"
#include "numeric/thread_pool.h"
#include "record/recording.h"

namespace tempera {

inline constexpr int kRankBins = 20;
inline constexpr int kMostLag = 60;

// In front of the names of series and frames in training: for the arm's own chains, and for those
// that start afresh on a frozen copy of its model.
inline constexpr const char* kOwnPrefix = "own_";
inline constexpr const char* kReferencePrefix = "reference_";

// Each is the worst over the traced variables.
namespace series {
inline constexpr const char* kRhat = "rhat";
inline constexpr const char* kEssBulk = "ess_bulk";
inline constexpr const char* kEssTail = "ess_tail";
// Of the bulk, before thinning. They are NaN under an alarm, as such draws are worth nothing.
inline constexpr const char* kEssPerSweep = "ess_per_sweep";
inline constexpr const char* kEssPerStep = "ess_per_step";
}  // namespace series

// The words of its last verdict, if that is an alarm.
std::string alarmOn(const ArmRecording& arm);

inline const RankingScore kEssScore{series::kEssPerSweep, "ESS for each sweep", {}, alarmOn};

namespace frames {
extern const Frame<float> kAutocorrelation;
extern const Frame<float> kRanks;
extern const Frame<double> kSummary;
}  // namespace frames

struct SummaryColumn {
    enum Index : std::uint8_t { Mean, Sd, Rhat, EssBulk, EssTail, Mcse, Draws, Verdict, Count };
};

// The series and frames of diagnostics, with the verdict. It adds to the evidence the diagnoses,
// and the distances from any exact laws.
Report analyse(const TraceSample& sample, Evidence evidence, ThreadPool& pool);
FrameTypes analysisFrames();

// Over the stretch since the arm's last change, up to this step. NaN if it is not known.
double essPerSecond(const ArmRecording& arm, Step step);

}  // namespace tempera
