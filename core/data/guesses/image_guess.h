#pragma once

#include "data/data_set.h"
#include "data/guesses/column_roles.h"

namespace tempera {

// Averages an axis of three colours, before or after the pixels, unless data.shape counts them all.
bool makeGreyIfColour(NumberTable& grid, const Settings& settings);

// The shape in which the features are drawn: one row, unless they are the pixels of images. Where
// those are stored column by column, it reorders `features`. Follows data.shape and data.order.
ImageShape arrangeAsImages(const NumberTable& grid, std::vector<int>& features,
                           const Settings& settings, FileFindings& found);

}  // namespace tempera
