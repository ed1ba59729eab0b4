#pragma once

#include "figure/figure.h"
#include "record/recording.h"
#include "record/tensor.h"
#include "settings/key.h"

// Recorded states of an RBM's visible units, as pictures or as rows of a table.
namespace tempera {

enum class Pixels : std::uint8_t { States, Probabilities };
extern const Key<Pixels> kPixelsOption;

Mosaic pictureMosaic(const ArmRecording& arm, const TensorView<std::uint8_t>& pictures,
                     Pixels pixels);

// The names of the data's columns, if its file had any.
std::vector<QString> featureNames(const ArmRecording& arm);

}  // namespace tempera
