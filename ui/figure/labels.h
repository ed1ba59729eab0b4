#pragma once

#include "figure/canvas.h"
#include "figure/geometry.h"

// The words within a plot, each where it hides least.
namespace tempera {

class PlotLabels {
public:
    PlotLabels(const Canvas& canvas, const PlotFrame& frame, const Plot& plot);

    void drawRules();
    void drawPointLabels();
    // Right of where the curves have come to, each as near to the height of its own as can be.
    void drawAtEnds(const std::vector<LegendEntry>& entries);
    // The place in the plot for a box of this size.
    QRectF clearestCorner(QSizeF size);

private:
    double hiddenUnder(const QRectF& box) const;
    QRectF takeClearest(const QList<QRectF>& places);
    void drawRule(const Rule& rule);

    const Canvas* canvas_;
    PlotFrame frame_;
    const Plot* plot_;
    QList<QRectF> taken_;
};

QFont endLabelFont(const Style& style);

}  // namespace tempera
