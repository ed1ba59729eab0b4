#pragma once

#include "engine/experiment/experiment.h"
#include "engine/loader.h"
#include "kinds/rbm/stack/footing.h"

// The model whose hidden units an arm learns. All of these throw InputError.
namespace tempera {

extern const TextKey kModelBelow;
Keys stackKeys();
bool isStacked(const Settings& settings);

// Lets each arm that stands on another train that one first, and gives one that stands on a saved
// model that model's data, unless other data is named.
void completeStacks(Experiment& experiment, const Loader& loader);
// Has other data read as the model below has read its own.
void readDataAsLayerBelow(Settings& settings, const Loader& loader);

Footing footingOf(const Settings& settings, const Loader& loader);

}  // namespace tempera
