#pragma once

#include "figure/figure.h"
#include "kinds/rbm/recorders/pictures.h"
#include "record/recording.h"
#include "record/tensor.h"
#include "settings/key.h"

// Recorded states of an RBM's visible units, as pictures or as rows of a table.
namespace tempera {

extern const Key<Pixels> kPixelsOption;

Mosaic pictureMosaic(const ArmRecording& arm, const TensorView<std::uint8_t>& pictures,
                     Pixels pixels);

// The colour of an amino acid, by its chemistry, or of a base.
Ink inkOfLetter(char letter, bool isProtein);

// Levels of the data's units, one example after another, in the data's own terms.
Mosaic mosaicOfLevels(const DataSummary& data, std::vector<float> levels);

// The names of the data's columns, if its file had any.
std::vector<QString> featureNames(const ArmRecording& arm);

}  // namespace tempera
