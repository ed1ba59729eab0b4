#pragma once

#include "figure/canvas.h"

namespace tempera {

// Draws each block under its heading, and returns the rooms that their shares refer to.
std::vector<QRectF> drawDiagrams(const Canvas& canvas, QRectF box,
                                 const std::vector<Block>& blocks);

QRectF partOf(const QRectF& room, const QRectF& shares);

}  // namespace tempera
