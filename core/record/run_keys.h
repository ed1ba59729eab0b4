#pragma once

#include "record/report.h"
#include "settings/key.h"

// The keys that say how a run of any kind is shown, how long it is, and how it is recorded.
namespace tempera {

extern const TextKey kTitle;
extern const TextKey kDescription;
extern const TextKey kColour;
extern const TextKey kFigure;
extern const TextKey kFigureOptions;
extern const Key<double> kPace;

extern const Key<Step> kSteps;
extern const Key<double> kEpochs;
extern const Key<double> kSeconds;

extern const Key<Step> kDiagnoseEvery;
extern const Key<Step> kRecordEvery;
extern const Key<Step> kCheckpointEvery;
extern const Key<double> kMemoryBudget;

// The first five. They are no part of an arm's recorded settings.
Keys presentationKeys();
bool isPresentation(std::string_view key);
void copyPresentation(const Settings& from, Settings& to);

}  // namespace tempera
