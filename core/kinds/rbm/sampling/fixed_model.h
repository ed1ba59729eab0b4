#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "kinds/rbm/model/model.h"

// The model that an experiment of kind "sample" names. All of these throw InputError.
namespace tempera {

// What an arm of any kind starts from. A model is looked for only once the arm needs it.
Input loadInput(const Settings& settings, const std::stop_token& stop);

// Lets a saved run be restarted although its model's file is gone, or without training again.
void rememberModelsOf(const Recording& recording);

// Where an experiment names no data, gives it the data of its model: what that was trained on, or
// for a bare model file the built-in set of its width, or else none.
void adoptModelData(Experiment& experiment, const std::stop_token& stop);

// Sets the model's size, and refuses data of another width.
void fitToModel(Settings& settings, const std::stop_token& stop);

// Every sampler side by side on this file's model. `data` holds keys under [data], if any are
// known.
Experiment samplingModelFile(const std::filesystem::path& file, const Settings& data = {});
// Gives an experiment with no arms one for each sampler that its data allows.
void addSamplerArms(Experiment& experiment);

// The keys under [data] of a training arm, so that another seed gives the same data.
Settings dataSettingsOf(const Settings& resolved);

}  // namespace tempera
