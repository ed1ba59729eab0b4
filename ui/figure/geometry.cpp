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

bool isInUnitSquare(QPointF shares) {
    constexpr double kReach = 0.5 + 1e-9;
    return std::abs(shares.x() - 0.5) <= kReach && std::abs(shares.y() - 0.5) <= kReach;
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

QPolygonF thinned(const QPolygonF& piece, double columns) {
    if (piece.size() < 3) return piece;
    const auto columnOf = [&](QPointF point) { return std::floor(point.x() * columns); };
    QPolygonF kept;
    kept << piece.front();
    const auto last = piece.end() - 1;
    for (auto first = piece.begin() + 1; first != last;) {
        const auto end = std::find_if(
            first, last, [&](QPointF point) { return columnOf(point) != columnOf(*first); });
        const auto [low, high] =
            std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept << *std::min(low, high);
        if (low != high) kept << *std::max(low, high);
        first = end;
    }
    return kept << piece.back();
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
