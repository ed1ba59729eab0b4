#pragma once

#include "figure/canvas.h"

namespace tempera {

// Where a node stands on the circle of radius 1, with y downwards.
QPointF placeOfNode(int node, int nodes);

// The diagram's nodes, and the arrows between them.
void drawGraph(const Canvas& canvas, const QRectF& room, const Diagram& diagram);

}  // namespace tempera
