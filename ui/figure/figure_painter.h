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
// off the GUI thread a running event loop. The title is left to the caller.
class FigurePainter {
public:
    explicit FigurePainter(std::stop_token stop = {}) : chart_(std::move(stop)) {}

    Placement draw(const Canvas& page, QRectF box, const Figure& figure);

private:
    struct PlacedLegend {
        std::vector<LegendEntry> outside;
        std::vector<LegendEntry> inside;
        std::vector<LegendEntry> atEnds;
        double endsWidth = 0;
    };

    static PlacedLegend placeLegend(const Canvas& canvas, const QRectF& box, const Figure& figure);
    std::vector<PlotFrame> drawPlots(const Canvas& canvas, QRectF box, const Figure& figure,
                                     const PlacedLegend& legend);

    ChartLayer chart_;
};

}  // namespace tempera
