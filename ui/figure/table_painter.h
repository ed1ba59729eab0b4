#pragma once

#include "figure/canvas.h"

namespace tempera {

// The first column is set left and the others right. Rows that find no room are counted instead.
void drawTable(const Canvas& canvas, QRectF box, const Table& whole);

}  // namespace tempera
