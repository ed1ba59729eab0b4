#pragma once

#include "figure/canvas.h"
#include "figure/geometry.h"

// The marks of a plot that are not lines. Each is clipped to the plot.
namespace tempera {

void drawCross(const Canvas& canvas, QPointF centre, const QColor& colour);
void drawHead(const Canvas& canvas, const QLineF& shaft, Arrow::Head head, const QPen& pen,
              double scale);

void drawBand(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Band& band);
void drawDots(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Curve& curve);
void drawArrow(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Arrow& arrow);

}  // namespace tempera
