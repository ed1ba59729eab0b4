#pragma once

#include "figure/canvas.h"
#include "figure/geometry.h"

namespace tempera {

// Draws the blocks as squares, as large as fit, and returns where they are.
std::vector<PlotFrame> drawFields(const Canvas& canvas, QRectF box,
                                  const std::vector<Block>& blocks);

QPointF placeIn(const PlotFrame& frame, const Field& field, QPointF point);

}  // namespace tempera
