#pragma once

#include "record/recording.h"
#include "settings/key.h"

// The keys under [evaluate], which say how a model is scored.
namespace tempera {

enum class ScoringMethod : std::uint8_t { Auto, Exact, Ais, SteppingStones, Parzen, Probe };

extern const Key<ScoringMethod> kScoringMethod;
extern const TextKey kScoredSplit;
extern const Key<int> kAnnealingSteps;
extern const Key<int> kScoringChains;
extern const Key<int> kScoringReplicas;
extern const Key<int> kScoringScans;
extern const Key<int> kScoringLadders;
extern const TextKey kSamplesFrom;
extern const Key<int> kSampleCount;
extern const Key<int> kImagesScored;
extern const Key<double> kScoringHottest;
extern const Key<int> kSweepsApart;
extern const Key<double> kWindowWidth;
extern const Key<int> kLabelsUsed;

Keys evaluateSettings();
// Those, the keys under [data], and the seed.
const Schema& evaluationSchema();

// The data and seed of an arm, to score its model with.
Settings evaluationSettingsOf(const ArmRecording& arm);

}  // namespace tempera
