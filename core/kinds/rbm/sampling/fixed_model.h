#pragma once

#include "engine/experiment/experiment.h"
#include "engine/loader.h"
#include "kinds/rbm/stack/footing.h"
#include "settings/key.h"

// The model that an experiment of kind "sample" names. All of these throw InputError.
namespace tempera {

extern const TextKey kSampleModel;
Keys fixedModelKeys();

FoundModel modelInFile(const std::filesystem::path& file);
// Its data, and the layers below it.
Footing fixedFootingOf(const Settings& settings, const Loader& loader);

// Refuses a model that no longer fits these settings.
Parameters fixedModelOf(const Settings& settings, const Loader& loader);

// Where an experiment names no data, gives it the data of its model: what that was trained on, or
// for a bare model file dataOfWidth().
void adoptModelData(Experiment& experiment, const Loader& loader);
// The built-in set that has as many binary pixels as the lowest layer, or else none.
Settings dataOfWidth(const State& model);
// Sets the model's size, and refuses data of another width.
void fitToModel(Settings& settings, const Loader& loader);
// Before that, gives other data the model's encoding.
void readDataAsModelDid(Settings& settings, const Loader& loader);

// Lets a saved run be restarted although its model's file is gone, or without training again.
void rememberModelsOf(const Recording& recording);

}  // namespace tempera
