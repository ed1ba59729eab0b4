#pragma once

#include <cstdint>
#include <filesystem>

#include "formats/arrays/zip.h"
#include "kinds/rbm/model/model.h"

// A model as an .npz: weights (hidden x visible), hidden_bias and visible_bias.
namespace tempera {

// scikit-learn's are components_, intercept_hidden_ and intercept_visible_.
enum class ModelNames : std::uint8_t { Tempera, ScikitLearn };

// The model of a trainer's saved state.
void writeModel(const State& state, const std::filesystem::path& path, ModelNames names);
void writeModel(Parameters model, const std::filesystem::path& path);
Parameters modelIn(const State& state);
State stateOfModel(Parameters model);

bool holdsModel(const ZipReader& zip);

// Takes either set of names. Throws InputError.
Parameters readModel(const std::filesystem::path& path);

}  // namespace tempera
