#pragma once

#include <cstdint>
#include <filesystem>

#include "data/names.h"
#include "formats/arrays/zip.h"
#include "kinds/rbm/model/model.h"

// A model as an .npz: weights (hidden x visible), hidden_bias and visible_bias, and the further
// arrays of other units and of the layers below it. A State holds the same under "model/".
namespace tempera {

// scikit-learn's are components_, intercept_hidden_ and intercept_visible_.
enum class ModelNames : std::uint8_t { Tempera, ScikitLearn };

// The model of a trainer's saved state, with the encoding of its data if that was a table.
void writeModel(const State& state, const std::filesystem::path& path, ModelNames names,
                const Names& encoding = {});
void writeModel(Parameters model, const std::filesystem::path& path, const Names& encoding = {});
// These throw InputError. The layers below come from the bottom up.
Parameters modelIn(const State& state);
std::vector<Rbm> layersBelowIn(const State& state);
bool hadDrawnPixels(const State& state);
State stateOfModel(Parameters model);
// Adds what a model stands on to its section of a state that is being saved.
void saveFooting(const Archive& model, std::span<const Rbm> below, bool arePixelsDrawn);

// These throw InputError. They take either set of names; and in any file of arrays, one matrix with
// two vectors whose names say that they are the hidden and the visible biases.
bool holdsModel(const std::filesystem::path& path);
State readModelState(const std::filesystem::path& path);
Parameters readModel(const std::filesystem::path& path);  // Of a stack, the top layer.
Names readEncodingOfModel(const std::filesystem::path& path);

}  // namespace tempera
