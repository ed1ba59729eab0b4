#pragma once

#include <memory>
#include <stop_token>

#include "figure/canvas.h"
#include "figure/geometry.h"

namespace tempera {

// The part of a plot that Qt Charts draws: axes, grid and smooth curves. The chart is kept between
// frames, as building one is slow. It sees only the unit square and finished tick labels.
//
// Charts lives on the GUI thread. Any other thread has it record its strokes there, and waits for
// them unless it is told to stop.
class ChartLayer {
public:
    explicit ChartLayer(std::stop_token stop = {});
    ~ChartLayer();
    ChartLayer(const ChartLayer&) = delete;
    ChartLayer& operator=(const ChartLayer&) = delete;

    // `box` holds the data area and the tick labels.
    PlotFrame draw(const Canvas& canvas, const QRectF& box, const Plot& plot);

private:
    class Chart;
    std::unique_ptr<Chart> chart_;
    std::stop_token stop_;
};

}  // namespace tempera
