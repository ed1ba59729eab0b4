#include "figure/shapes.h"

#include <cmath>

namespace tempera {

void drawCross(const Canvas& canvas, QPointF centre, const QColor& colour) {
    const double arm = 0.22 * canvas.em();
    const QPen pen(colour, canvas.em() / 9);
    canvas.line(centre - QPointF(arm, arm), centre + QPointF(arm, arm), pen);
    canvas.line(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm), pen);
}

void drawHead(const Canvas& canvas, const QLineF& shaft, Arrow::Head head, const QPen& pen,
              double scale) {
    const QPointF along = (shaft.p2() - shaft.p1()) / shaft.length() * 0.28 * scale * canvas.em();
    const QPointF across(-along.y(), along.x());
    const QPointF tip = shaft.p2();
    if (head == Arrow::Cross) {
        canvas.line(tip - along - across, tip + along + across, pen);
        canvas.line(tip - along + across, tip + along - across, pen);
    } else if (head == Arrow::Bar) {
        canvas.line(tip - 1.3 * across, tip + 1.3 * across, QPen(pen.color(), 2 * pen.widthF()));
    } else if (head == Arrow::Point) {
        canvas.painter().setPen(Qt::NoPen);
        canvas.painter().setBrush(pen.color());
        canvas.painter().drawPolygon(
            QPolygonF{tip, tip - 2 * along + 0.75 * across, tip - 2 * along - 0.75 * across});
        canvas.painter().setBrush(Qt::NoBrush);
    }
}

void drawBand(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Band& band) {
    QPolygonF outline;
    const auto add = [&](QPointF point) {
        const QPointF shares = inUnitSquare(plot, point);
        if (std::isnan(shares.x()) || std::isnan(shares.y())) return;
        outline << frame.toCanvas(
            {std::clamp(shares.x(), 0.0, 1.0), std::clamp(shares.y(), 0.0, 1.0)});
    };
    std::ranges::for_each(band.lower, add);
    for (std::size_t left = band.upper.size(); left > 0; --left) add(band.upper[left - 1]);
    QColor colour = canvas.style().colour(band.ink);
    colour.setAlphaF(0.25F);
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(colour);
    canvas.painter().drawPolygon(outline);
    canvas.painter().setBrush(Qt::NoBrush);
}

void drawDots(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Curve& curve) {
    const bool large = curve.stroke != Curve::Dots;
    const double radius = (large ? 0.3 : 0.1) * canvas.em();
    QColor colour = canvas.style().colour(curve.ink);
    if (!large) colour.setAlphaF(0.7F);
    QPainter& painter = canvas.painter();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const QPointF& point : curve.points) {
        const QPointF shares = inUnitSquare(plot, point + QPointF(0, curve.nudge));
        if (!isInUnitSquare(shares)) continue;
        const QPointF centre = frame.toCanvas(shares);
        if (curve.stroke == Curve::Balls) {
            canvas.ball(centre, 0.45 * canvas.em(), colour);
            continue;
        }
        if (curve.stroke == Curve::Crosses) {
            drawCross(canvas, centre, colour);
            continue;
        }
        // A circle of two pixels looks like a square, and takes ten times as long.
        if (canvas.isVector() || radius * canvas.resolution() > 1.5) {
            painter.drawEllipse(centre, radius, radius);
        } else {
            painter.fillRect(QRect(centre.toPoint() - QPoint(1, 1), QSize(2, 2)), colour);
        }
    }
    painter.setBrush(Qt::NoBrush);
}

void drawArrow(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Arrow& arrow) {
    const QList<QPolygonF> pieces = visiblePieces(plot, {.points = {arrow.from, arrow.to}});
    if (pieces.isEmpty()) return;
    QLineF shaft(frame.toCanvas(pieces[0].front()), frame.toCanvas(pieces[0].back()));
    const double clearance = arrow.head == Arrow::Cross ? 0 : 0.3 * canvas.em();
    if (shaft.length() <= 2 * clearance + 1) return;
    shaft.setLength(shaft.length() - clearance);
    const QPen pen(canvas.style().colour(arrow.ink), canvas.em() / (arrow.bold ? 5 : 12));
    QPen shaftPen = pen;
    if (arrow.dashed) shaftPen.setDashPattern({4, 3});
    canvas.line(shaft.p1(), shaft.p2(), shaftPen);
    if (isInUnitSquare(inUnitSquare(plot, arrow.to)))
        drawHead(canvas, shaft, arrow.head, pen, arrow.bold ? 1.3 : 1);
}

}  // namespace tempera
