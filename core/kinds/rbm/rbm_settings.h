#pragma once

#include <vector>

#include "data/data_set.h"
#include "kinds/rbm/training/trainer.h"
#include "settings/schema.h"

namespace tempera {

inline constexpr int kMostRungs = 1000;

// The keys under [model], [train], [sample], [tempering] and [measure], and the pictures under
// [record].
std::vector<Setting> rbmSettings();

bool startsAtRandom(const Settings& settings);
// Throws InputError if they come from a file that does not fit the data.
Parameters startingParameters(const Settings& settings, const DataSet& data);

// Of kind "sample", which shares the samplers of training but keeps the model as it is.
bool isSampling(const Settings& settings);
// As train.method names it, for either kind.
std::string methodOf(const Settings& settings);
bool isTempered(const Settings& settings);  // By parallel tempering.
bool hasBetas(const Settings& settings);    // By that or by tempered transitions.
Step sweepsPerStep(const Settings& settings);

bool hasExactLikelihood(const Settings& settings, const DataSummary& data);

// The workers of [sampler], with the units of the model to share out.
GibbsOptions workersOnModel(const Settings& settings, const DataSummary& data);

// Steps between the pictures of a film strip.
Step filmSpacing(const Settings& settings);

Step stepsInEpochs(double epochs, const Settings& settings, const DataSummary& data);

// Fills in what depends on the data or on other settings, and turns epochs into steps.
Settings resolvedForRbm(Settings settings, const DataSummary& data);

// From resolved settings. Throws InputError if they contradict each other.
TrainerOptions trainerOptions(const Settings& settings, const DataSummary& data);

// An upper estimate of what training with these settings allocates, the data aside.
double rbmMemoryBytes(const Settings& settings, const DataSummary& data);

}  // namespace tempera
