#pragma once

#include "data/data_set.h"
#include "kinds/rbm/training/trainer.h"
#include "settings/key.h"

namespace tempera {

namespace series {
inline constexpr const char* kRate = "rate";
}  // namespace series

extern const Key<double> kLearningRate;
extern const Key<RateSchedule::Shape> kSchedule;
extern const Key<Step> kScheduleSteps;
extern const Key<Step> kHalfLife;
extern const Key<bool> kCentred;
extern const Key<double> kMomentum;
extern const Key<double> kWeightDecay;

// The keys under [train], with those of the methods.
Keys trainerKeys();

// From resolved settings, for training or for a fixed model. Throws InputError if they contradict
// each other.
TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data);
// An upper estimate of what such a trainer allocates, the data aside.
double trainerMemoryBytes(const Settings& settings, const DataSummary& data);

}  // namespace tempera
