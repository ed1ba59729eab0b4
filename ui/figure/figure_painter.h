#pragma once

#include <vector>

#include "figure/canvas.h"
#include "figure/chart_layer.h"
#include "figure/mosaic_layout.h"

namespace tempera {

// Where each block of a figure was drawn.
struct Placement {
    std::vector<PlotFrame> plots;
    std::vector<PlacedMosaic> mosaics;
    std::vector<PlotFrame> fields;
    std::vector<QRectF> diagrams;
};

// The one way to draw a figure, so what is exported is what was seen. It needs a QApplication, and
// belongs to the GUI thread. The title is left to the caller.
class FigurePainter {
public:
    Placement draw(const Canvas& canvas, QRectF box, const Figure& figure);

private:
    std::vector<PlotFrame> drawPlots(const Canvas& canvas, QRectF box, const Figure& figure);

    ChartLayer chart_;
};

}  // namespace tempera
