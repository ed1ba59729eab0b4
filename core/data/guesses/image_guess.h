#pragma once

#include <cstdint>

#include "data/data_set.h"
#include "data/guesses/column_roles.h"
#include "settings/key.h"

namespace tempera {

// The way in which a table lists its examples, or an image its pixels.
enum class Along : std::uint8_t { Auto, Rows, Columns };

extern const ListKey kDataShape;
extern const Key<Along> kDataOrder;

// Averages an axis of three colours, before or after the pixels, unless data.shape counts them all.
bool makeGreyIfColour(NumberTable& table, const Settings& settings);

// The shape in which the features are drawn: one row, unless they are the pixels of images. Where
// those are stored column by column, it reorders `features`. Follows data.shape and data.order.
ImageShape arrangeAsImages(const NumberTable& table, std::vector<int>& features,
                           const Settings& settings, FileFindings& found);

}  // namespace tempera
