#pragma once

#include "figure/mosaic_layout.h"

// Mosaics of data that is not images, as one table: a row for each example, a column for each
// feature.
namespace tempera {

// Returns where it drew each row.
std::vector<PlacedMosaic> drawRows(const Canvas& canvas, QRectF box,
                                   const std::vector<Block>& blocks);

}  // namespace tempera
