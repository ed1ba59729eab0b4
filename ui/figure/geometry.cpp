#include "figure/geometry.h"

#include <algorithm>
#include <cmath>

#include "figure/scale.h"

namespace tempera {
namespace {

// Liang and Barsky: the part [enter, leave] of a segment that is inside the unit square.
bool clip(QPointF from, QPointF to, double& enter, double& leave) {
    constexpr double kSlack = 1e-9;
    enter = 0;
    leave = 1;
    for (const auto& [start, end] : {std::pair(from.x(), to.x()), std::pair(from.y(), to.y())}) {
        if (std::isnan(start) || std::isnan(end)) return false;
        if (start == end) {
            if (start < -kSlack || start > 1 + kSlack) return false;
            continue;
        }
        const double atZero = (-kSlack - start) / (end - start);
        const double atOne = (1 + kSlack - start) / (end - start);
        enter = std::max(enter, std::min(atZero, atOne));
        leave = std::min(leave, std::max(atZero, atOne));
    }
    return enter <= leave;
}

}  // namespace

QPointF inUnitSquare(const Plot& plot, QPointF point) {
    return {shareAlong(plot.x, point.x()), shareAlong(plot.y, point.y())};
}

QList<QPolygonF> visiblePieces(const Plot& plot, const Curve& curve) {
    QList<QPolygonF> pieces;
    bool joined = false;
    QPointF from(std::nan(""), 0);
    for (const QPointF& point : curve.points) {
        const QPointF to = inUnitSquare(plot, point);
        double enter = 0;
        double leave = 0;
        const bool visible = clip(from, to, enter, leave);
        if (visible) {
            if (!joined) pieces.emplaceBack() << from + enter * (to - from);
            pieces.back() << from + leave * (to - from);
        }
        joined = visible && leave == 1;
        from = to;
    }
    return pieces;
}

QRectF PlotFrame::place(const Plot& plot, const QRectF& data) const {
    // On a log axis, what starts at zero starts at the edge.
    const auto held = [](const Axis& axis, double value) {
        return shareAlong(axis, axis.log && value <= 0 ? axis.low : value);
    };
    return QRectF(toCanvas({held(plot.x, data.left()), held(plot.y, data.top())}),
                  toCanvas({held(plot.x, data.right()), held(plot.y, data.bottom())}))
        .normalized();
}

}  // namespace tempera
