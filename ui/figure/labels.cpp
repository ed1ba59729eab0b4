#include "figure/labels.h"

#include <cmath>
#include <map>

#include "figure/scale.h"

namespace tempera {
namespace {

bool crosses(QPointF from, QPointF to, const QRectF& box) {
    if (std::max(from.x(), to.x()) < box.left() || std::min(from.x(), to.x()) > box.right() ||
        std::max(from.y(), to.y()) < box.top() || std::min(from.y(), to.y()) > box.bottom())
        return false;
    const QLineF line(from, to);
    return box.contains(from) ||
           line.intersects({box.topLeft(), box.bottomRight()}) == QLineF::BoundedIntersection ||
           line.intersects({box.topRight(), box.bottomLeft()}) == QLineF::BoundedIntersection;
}

// Moves heights, which are in order, as little as keeps them `pitch` apart and within the range.
void spreadApart(std::vector<double>& heights, double pitch, double top, double bottom) {
    for (int pass = 0; pass < 40; ++pass) {
        for (std::size_t index = 1; index < heights.size(); ++index) {
            const double overlap = std::max(0.0, heights[index - 1] + pitch - heights[index]);
            heights[index - 1] -= overlap / 2;
            heights[index] += overlap / 2;
        }
        for (double& height : heights) height = std::max(top, std::min(height, bottom));
    }
}

}  // namespace

QFont endLabelFont(const Style& style) {
    return style.font(0.92, QFont::DemiBold);
}

PlotLabels::PlotLabels(const Canvas& canvas, const PlotFrame& frame, const Plot& plot)
    : canvas_(&canvas), frame_(frame), plot_(&plot) {}

double PlotLabels::hiddenUnder(const QRectF& box) const {
    constexpr double kWholly = 1e6;
    double hidden =
        frame_.area.adjusted(-1, -0.8 * canvas_->em(), 1, 1).contains(box) ? 0 : 10 * kWholly;
    for (const QRectF& other : taken_) hidden += other.intersects(box) ? kWholly : 0;
    // In the data's own terms, so that most points are passed over at once.
    const double first = valueAlong(plot_->x, frame_.toShares(box.topLeft()).x());
    const double last = valueAlong(plot_->x, frame_.toShares(box.topRight()).x());
    const auto [low, high] = std::minmax(first, last);
    const auto placeOf = [&](QPointF point) {
        return frame_.toCanvas(inUnitSquare(*plot_, point));
    };
    for (const Curve& curve : plot_->curves) {
        const std::size_t reach = curve.stroke < Curve::Dots ? 1 : 0;
        for (std::size_t index = reach; index < curve.points.size(); ++index) {
            const QPointF from = curve.points[index - reach];
            const QPointF to = curve.points[index];
            if (std::max(from.x(), to.x()) < low || std::min(from.x(), to.x()) > high) continue;
            if (std::isfinite(from.y() + to.y()) && crosses(placeOf(from), placeOf(to), box))
                hidden += curve.ink.role == Ink::Ghost ? 0.01 : 1;
        }
    }
    for (const Box& bar : plot_->boxes)
        hidden += frame_.place(*plot_, bar.area).intersects(box) ? 1 : 0;
    return hidden;
}

QRectF PlotLabels::takeClearest(const QList<QRectF>& places) {
    QRectF best;
    double least = std::numeric_limits<double>::infinity();
    for (const QRectF& place : places) {
        if (const double hidden = hiddenUnder(place); hidden < least)
            std::tie(best, least) = std::pair(place, hidden);
        if (least == 0) break;
    }
    return taken_.emplaceBack(best);
}

QRectF PlotLabels::clearestCorner(QSizeF size) {
    const double gap = canvas_->em() / 2;
    const QRectF room = frame_.area.adjusted(gap, gap, -gap - size.width(), -gap - size.height());
    QList<QRectF> places;
    for (const QPointF corner :
         {room.bottomRight(), room.topRight(), room.topLeft(), room.bottomLeft()})
        places.emplaceBack(corner, size);
    return takeClearest(places);
}

void PlotLabels::drawRules() {
    for (const Rule& rule : plot_->rules) drawRule(rule);
}

void PlotLabels::drawRule(const Rule& rule) {
    const bool level = rule.orientation == Qt::Horizontal;
    const double share = shareAlong(level ? plot_->y : plot_->x, rule.position);
    if (!isInUnitSquare({share, share})) return;
    const QPointF start = frame_.toCanvas(level ? QPointF(0, share) : QPointF(share, 1));
    const QPointF end = frame_.toCanvas(level ? QPointF(1, share) : QPointF(share, 0));
    const QColor colour = canvas_->style().colour(rule.ink);
    canvas_->line(start, end, QPen(colour, canvas_->em() / 12, Qt::DotLine));
    if (rule.label.isEmpty()) return;

    const QFont font = canvas_->style().font(0.85);
    const double gap = canvas_->em() / 4;
    const double height = 1.15 * canvas_->em();
    const double roomLeft = start.x() - frame_.area.left() - gap;
    const double roomRight = frame_.area.right() - start.x() - gap;
    const double width = std::min(Canvas::widthOf(rule.label, font), std::max(roomLeft, roomRight));
    QList<QRectF> places;
    if (level) {
        // The ends come first, so that it stays put while a curve grows.
        for (const double top : {start.y() - height - 1, start.y() + 1}) {
            for (const double along : {0.0, 1.0, 0.5})
                places.emplaceBack(start.x() + gap + along * (roomRight - width), top, width,
                                   height);
        }
    } else {
        for (int row = 1; row == 1 || row * height < frame_.area.height(); ++row) {
            for (const double left : {start.x() + gap, start.x() - gap - width})
                places.emplaceBack(left, end.y() - gap - row * height, width, height);
        }
    }
    canvas_->text(takeClearest(places), Qt::AlignLeft, rule.label, colour, font);
}

void PlotLabels::drawPointLabels() {
    const QFont font = canvas_->style().font(0.85);
    const double gap = 0.35 * canvas_->em();
    for (const Curve& curve : plot_->curves) {
        for (std::size_t index = 0; index < curve.labels.size(); ++index) {
            const QPointF place = frame_.toCanvas(inUnitSquare(*plot_, curve.points[index]));
            const QSizeF size(Canvas::widthOf(curve.labels[index], font), 1.1 * canvas_->em());
            for (const QPointF corner :
                 {QPointF(gap, -size.height()), QPointF(-gap - size.width(), -size.height()),
                  QPointF(gap, 0), QPointF(-gap - size.width(), 0)}) {
                const QRectF box(place + corner, size);
                if (!frame_.area.contains(box) || hiddenUnder(box.adjusted(0, 2, 0, -2)) > 0)
                    continue;
                canvas_->text(taken_.emplaceBack(box), Qt::AlignLeft, curve.labels[index],
                              canvas_->style().colour(curve.ink), font);
                break;
            }
        }
    }
}

void PlotLabels::drawAtEnds(const std::vector<LegendEntry>& entries) {
    std::multimap<double, const LegendEntry*> byHeight;
    double left = frame_.area.left();
    for (const LegendEntry& entry : entries) {
        const auto curve = std::ranges::find(plot_->curves, entry.ink, &Curve::ink);
        QPointF end(0, 0);
        if (curve != plot_->curves.end() && !curve->points.empty()) {
            const QList<QPolygonF> pieces = visiblePieces(*plot_, *curve);
            end = pieces.isEmpty() ? inUnitSquare(*plot_, curve->points.back())
                                   : pieces.back().back();
        }
        end = frame_.toCanvas(
            {std::fmin(1, std::fmax(0, end.x())), std::fmin(1, std::fmax(0, end.y()))});
        byHeight.emplace(end.y(), &entry);
        left = std::max(left, end.x());
    }
    std::vector<double> heights;
    for (const auto& entry : byHeight) heights.push_back(entry.first);
    const double pitch = 1.15 * canvas_->em();
    spreadApart(heights, pitch, frame_.area.top(), frame_.area.bottom() - pitch / 2);
    const QFont font = endLabelFont(canvas_->style());
    for (std::size_t index = 0; const auto& [height, entry] : byHeight) {
        const QRectF box(left + 0.6 * canvas_->em(), heights[index++] - pitch / 2,
                         Canvas::widthOf(entry->label, font), pitch);
        canvas_->fill(taken_.emplaceBack(box), canvas_->style().background);
        canvas_->text(box, Qt::AlignLeft, entry->label, canvas_->style().colour(entry->ink), font);
    }
}

}  // namespace tempera
