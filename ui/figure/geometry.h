#pragma once

#include <QList>
#include <QPolygonF>

#include "figure/figure.h"

namespace tempera {

// A point of the data as shares of the two axes.
QPointF inUnitSquare(const Plot& plot, QPointF point);
bool isInUnitSquare(QPointF shares);

// The pieces of a curve that lie inside the plot, in the unit square. SVG has no clipping, and PDF
// draws a false line through a point that is not finite.
QList<QPolygonF> visiblePieces(const Plot& plot, const Curve& curve);

// Of the points of a piece that follow each other in one of so many columns, only the lowest and
// the highest are kept. So are the two ends.
QPolygonF thinned(const QPolygonF& piece, double columns);

// Where a plot's data area is on the canvas.
struct PlotFrame {
    QRectF area;

    QPointF toCanvas(QPointF shares) const {
        return {area.left() + shares.x() * area.width(),
                area.bottom() - shares.y() * area.height()};
    }
    QPointF toShares(QPointF point) const {
        return {(point.x() - area.left()) / area.width(),
                (area.bottom() - point.y()) / area.height()};
    }
    QRectF place(const Plot& plot, const QRectF& data) const;
};

}  // namespace tempera
