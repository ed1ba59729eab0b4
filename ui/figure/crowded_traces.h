#pragma once

#include "figure/canvas.h"
#include "figure/geometry.h"

// Traces with so many strokes that they fill an area. On screen, stroking them would take most of a
// frame, so each becomes a run of pixels in every column.
namespace tempera {

bool isCrowdedTrace(const Canvas& canvas, const Curve& curve);
void drawCrowdedTraces(const Canvas& canvas, const PlotFrame& frame, const Plot& plot);

}  // namespace tempera
