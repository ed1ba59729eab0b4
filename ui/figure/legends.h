#pragma once

#include <vector>

#include "figure/canvas.h"

// What explains a figure's marks. Each function draws at one edge of `box` and takes that room
// away.
namespace tempera {

void drawBanner(const Canvas& canvas, QRectF& box, const Banner& banner);
void drawLegend(const Canvas& canvas, QRectF& box, const std::vector<LegendEntry>& entries);
QSizeF legendColumnSize(const Canvas& canvas, const std::vector<LegendEntry>& entries);
void drawLegendColumn(const Canvas& canvas, QRectF box, const std::vector<LegendEntry>& entries);
void drawColourBar(const Canvas& canvas, QRectF& box, const ColourScale& scale);
void drawNote(const Canvas& canvas, QRectF& box, const QString& note);

// The room for headings that stand beside their blocks, as they do where many are stacked.
double headingsWidth(const Canvas& canvas, const QRectF& box, const std::vector<Block>& blocks);

// The block's name in its colour, and its remark.
void drawHeading(const Canvas& canvas, const QRectF& line, const Block& block);

}  // namespace tempera
