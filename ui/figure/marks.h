#pragma once

#include "figure/canvas.h"
#include "figure/geometry.h"

namespace tempera {

// What is painted over the chart: rasters, boxes, markers, and curves that would be too slow
// as chart series.
void drawMarks(const Canvas& canvas, const PlotFrame& frame, const Plot& plot);

QPen penFor(Curve::Stroke stroke, Ink ink, const Style& style);

}  // namespace tempera
