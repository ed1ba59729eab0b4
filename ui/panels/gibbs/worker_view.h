#pragma once

#include "data/data_set.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "panels/mcmc/trace_view.h"
#include "record/recording.h"
#include "settings/settings.h"

// What the panels about workers share, whatever the workers sample.
namespace tempera {

struct WorkerTraits {
    Sampler (*sampler)(const Settings&, const DataSummary&) = nullptr;
    const char* stalenessTitle = "Steps of others not seen";
    bool stepIsOneDraw = false;  // However many workers share it.
};

Sampler workersOf(const Traced& traced);  // Those that made the traces at the cursor.
Sampler workersOnTarget(const Settings& settings, const DataSummary& target);
bool timesItsReads(const Settings& settings);

// For a run whose steps are the workers' own.
ChainTraits workerChains(const ArmRecording& arm);

}  // namespace tempera
