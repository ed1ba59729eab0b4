#pragma once

#include "figure/canvas.h"

namespace tempera {

// Returns the room of which the diagram's places are shares.
QRectF drawDiagram(const Canvas& canvas, QRectF box, const Diagram& diagram, Ink ink);

QRectF partOf(const QRectF& room, const QRectF& shares);

}  // namespace tempera
