#include "figure/field_painter.h"

#include <cmath>

#include "figure/landscape.h"
#include "figure/legends.h"
#include "figure/marks.h"
#include "figure/scale.h"

namespace tempera {
namespace {

struct FieldGrid {
    int columns = 1;
    int rows = 1;
    double side = 0;
    QMarginsF around;  // For headings, ticks and the pictures of the corners.

    QSizeF pitch() const { return QSizeF(side, side).grownBy(around); }
};

FieldGrid largestGrid(QSizeF room, int count, const QMarginsF& around) {
    FieldGrid best{.side = -1e9};
    for (int columns = count; columns >= 1; --columns) {
        const int rows = (count + columns - 1) / columns;
        const QSizeF inner = QSizeF(room.width() / columns, room.height() / rows).shrunkBy(around);
        const double side = std::floor(std::min(inner.width(), inner.height()));
        if (side > best.side) best = {columns, rows, side, around};
    }
    best.side = std::max(best.side, 4.0);
    return best;
}

void drawGround(const Canvas& canvas, const PlotFrame& frame, const Field& field) {
    const Style& style = canvas.style();
    QPainter& painter = canvas.painter();
    if (field.side > 0) {
        const double wanted = frame.area.width() * (canvas.isVector() ? 4 : canvas.resolution());
        const int pixels = std::clamp(qRound(wanted), 16, style.forExport ? 1200 : 560);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(frame.area, landscapeImage(field, style, pixels));
        painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    } else {
        canvas.fill(frame.area, blend(style.background, style.grid, 0.35));
    }
    painter.setPen(QPen(blend(style.grid, style.muted, 0.25), canvas.em() / 12));
    painter.drawRect(frame.area);
    if (field.diagonal) {
        canvas.line(frame.area.bottomLeft(), frame.area.topRight(),
                    QPen(style.muted, canvas.em() / 12, Qt::DashLine));
    }
}

void drawFieldTicks(const Canvas& canvas, const PlotFrame& frame, const Field& field) {
    const QFont font = canvas.style().font(0.85);
    const double width = 2 * canvas.em();
    const double line = canvas.lineHeight();
    const int most = frame.area.width() > 14 * canvas.em() ? 5 : 3;
    for (const Tick& tick : ticksFor(field.x, most)) {
        const double x = placeIn(frame, field, {tick.position, 0}).x();
        canvas.text({x - width / 2, frame.area.bottom(), width, line}, Qt::AlignHCenter, tick.label,
                    canvas.style().muted, font);
    }
    for (const Tick& tick : ticksFor(field.y, most)) {
        const double y = placeIn(frame, field, {0, tick.position}).y();
        canvas.text({frame.area.left() - width - canvas.em() / 4, y - line / 2, width, line},
                    Qt::AlignRight, tick.label, canvas.style().muted, font);
    }
}

enum class CornerPlace : std::uint8_t { Nowhere, AboveAndBelow, Beside };

void drawCorners(const Canvas& canvas, const QRectF& area, const Field& field, CornerPlace where) {
    const Style& style = canvas.style();
    const double line = canvas.lineHeight();
    const double gap = 0.4 * canvas.em();
    const bool beside = where == CornerPlace::Beside;
    const double side = beside ? 2 * canvas.em() : line - 4;
    const ColourMap shade({}, style);
    for (std::size_t corner = 0; corner < field.corners.size(); ++corner) {
        const bool right = corner % 2 == 1;
        const bool top = corner >= 2;
        QRectF picture(right ? area.right() - side : area.left(),
                       top ? area.top() : area.bottom() - side, side, side);
        QRectF words(0, 0, 2.6 * canvas.em(), line);
        if (beside) {
            picture.translate((right ? 1 : -1) * (side + gap), 0);
            words.moveCenter(picture.center() + QPointF(0, (top ? 1 : -1) * (side + line) / 2));
        } else {
            picture.translate(0, (top ? -1 : 1) * (side + 3));
            words.moveCenter(picture.center() +
                             QPointF((right ? -1 : 1) * (side + words.width()) / 2, 0));
        }
        picture.moveTopLeft(canvas.snapped(picture.topLeft()));
        const double edge = canvas.em() / 12;
        canvas.fill(picture.adjusted(-edge, -edge, edge, edge), style.muted);
        canvas.fill(picture, shade(right ? 1 : 0));
        canvas.fill(picture.adjusted(side / 2, 0, 0, 0), shade(top ? 1 : 0));
        canvas.text(words, Qt::AlignHCenter, field.corners[corner], style.text, style.font(0.92));
    }
}

void drawTrail(const Canvas& canvas, const QPolygonF& path, const QColor& colour, double radius) {
    for (qsizetype index = 1; index < path.size(); ++index) {
        const double recency = static_cast<double>(index + 1) / static_cast<double>(path.size());
        const double width = radius * (0.15 + 0.35 * recency);
        // The pale edge keeps it in sight on a landscape of its own colour.
        for (auto [tone, factor] : {std::pair(canvas.style().background, 1.8), {colour, 1.0}}) {
            tone.setAlphaF(static_cast<float>(0.15 + 0.8 * recency * recency));
            canvas.line(path[index - 1], path[index],
                        QPen(tone, factor * width, Qt::SolidLine, Qt::RoundCap));
        }
    }
    canvas.ball(path.back(), radius, colour);
}

void drawPath(const Canvas& canvas, const QPolygonF& path, const QColor& colour, double radius) {
    canvas.painter().setPen(QPen(colour, 0.4 * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    canvas.painter().drawPolyline(path);
    canvas.ball(path.front(), 0.6 * radius, colour);
    canvas.ball(path.back(), 1.1 * radius, colour);
}

void drawSpots(const Canvas& canvas, const PlotFrame& frame, const Field& field,
               const Spots& spots) {
    QPainter& painter = canvas.painter();
    QColor colour = canvas.style().colour(spots.ink);
    const double side = frame.area.width();
    const double radius = std::clamp(side / 42, 0.24 * canvas.em(), 0.7 * canvas.em());
    QPolygonF places;
    for (std::size_t index = 0; index < spots.points.size(); ++index) {
        const QPointF nudge = spots.nudges.empty() ? QPointF() : spots.nudges[index];
        const QPointF place = placeIn(frame, field, spots.points[index] + nudge);
        if (!frame.area.adjusted(-1, -1, 1, 1).contains(place)) continue;
        places << place;
        if (spots.look != Spots::Rings) continue;
        const double ring = 0.15 * side * std::sqrt(std::min(0.3, spots.shares[index]));
        for (const auto& [tone, width] :
             {std::pair(canvas.style().background, 0.5), {colour, 0.22}}) {
            painter.setPen(QPen(tone, width * std::min(radius, 1.5 * ring)));
            painter.drawEllipse(place, ring, ring);
        }
    }
    if (spots.look == Spots::Rings || places.isEmpty()) return;
    if (spots.look >= Spots::Trail) {
        (spots.look == Spots::Trail ? drawTrail : drawPath)(canvas, places, colour, radius);
        return;
    }
    const bool dust = spots.look == Spots::Dust;
    colour.setAlphaF(dust ? 0.55F : 0.85F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    const double size = (dust ? 0.36 : 0.62) * radius;
    for (const QPointF& place : places) painter.drawEllipse(place, size, size);
    painter.setBrush(Qt::NoBrush);
}

// Each name goes on the side away from the diagonal, and is left out where it has no room.
void drawSpotNames(const Canvas& canvas, const PlotFrame& frame, const Field& field) {
    const QFont font = canvas.style().font(0.82);
    QList<QRectF> taken;
    for (const Spots& spots : field.spots) {
        for (const int index : spots.written) {
            const QPointF place = placeIn(frame, field, spots.points[index]);
            const double gap = 0.6 * canvas.em();
            const QString& text = spots.names[index];
            QRectF box(place.x() + gap, place.y() - canvas.em() / 2, Canvas::widthOf(text, font),
                       canvas.em());
            if (spots.points[index].y() > spots.points[index].x()) box.moveRight(place.x() - gap);
            const auto covers = [&](const QRectF& other) { return other.intersects(box); };
            if (!frame.area.contains(box) || std::ranges::any_of(taken, covers)) continue;
            taken << box;
            canvas.text(box, Qt::AlignLeft, text, canvas.style().text, font);
        }
    }
}

// The pictures of the corners are the first thing to go where room is short.
FieldGrid gridFor(const Canvas& canvas, QSizeF room, const std::vector<Block>& blocks,
                  CornerPlace& corners) {
    const auto& field = std::get<Field>(blocks.front().content);
    const auto count = static_cast<int>(blocks.size());
    const double line = canvas.lineHeight();
    const double gap = std::round(0.4 * canvas.em());
    const bool remarks =
        std::ranges::any_of(blocks, [](const Block& block) { return !block.remark.isEmpty(); });
    QMarginsF around(gap, (remarks ? 2 : 1) * line, gap, gap / 2);
    if (field.x.labelled) around += QMarginsF(1.8 * canvas.em(), gap, gap, line - gap / 2);
    const double wing = 2.3 * canvas.em();
    const FieldGrid tall = largestGrid(room, count, around + QMarginsF(0, line, 0, line));
    const FieldGrid wide = largestGrid(room, count, around + QMarginsF(wing, 0, wing, 0));
    if (field.corners.empty() || std::max(tall.side, wide.side) < 8 * canvas.em())
        return largestGrid(room, count, around);
    corners = wide.side >= tall.side ? CornerPlace::Beside : CornerPlace::AboveAndBelow;
    return corners == CornerPlace::Beside ? wide : tall;
}

}  // namespace

QPointF placeIn(const PlotFrame& frame, const Field& field, QPointF point) {
    return frame.toCanvas({shareAlong(field.x, point.x()), shareAlong(field.y, point.y())});
}

std::vector<PlotFrame> drawFields(const Canvas& canvas, QRectF box,
                                  const std::vector<Block>& blocks) {
    const Style& style = canvas.style();
    const double line = canvas.lineHeight();
    const QRectF whole = box;
    box.adjust(line, 0, 0, -line);
    CornerPlace corners = CornerPlace::Nowhere;
    const FieldGrid grid = gridFor(canvas, box.size(), blocks, corners);
    QRectF used(0, 0, grid.columns * grid.pitch().width(), grid.rows * grid.pitch().height());
    used.moveCenter(box.center());

    std::vector<PlotFrame> frames;
    for (int index = 0; index < std::ssize(blocks); ++index) {
        const Block& block = blocks[index];
        const auto& field = std::get<Field>(block.content);
        const int row = index / grid.columns;
        const double top = used.top() + row * grid.pitch().height();
        const double left =
            used.left() + index % grid.columns * grid.pitch().width() + grid.around.left();
        const PlotFrame frame{
            {canvas.snapped({left, top + grid.around.top()}), QSizeF(grid.side, grid.side)}};
        frames.push_back(frame);
        const QRectF heading(left, top, grid.side + grid.around.right(), line);
        drawHeading(canvas, heading, {block.heading, block.ink});
        drawHeading(canvas, heading.translated(0, line - 1), {.remark = block.remark});
        drawGround(canvas, frame, field);
        if (field.x.labelled) drawFieldTicks(canvas, frame, field);
        if (corners != CornerPlace::Nowhere) drawCorners(canvas, frame.area, field, corners);
        for (const Spots& spots : field.spots) drawSpots(canvas, frame, field, spots);
        drawSpotNames(canvas, frame, field);
        drawMarks(canvas, frame, field.marks());
        for (const QPointF& handle : field.handles) {
            const QPointF centre = placeIn(frame, field, handle);
            for (const auto& [tone, size] :
                 {std::pair(style.text, 0.4), {style.background, 0.28}}) {
                const QPointF half = size * QPointF(canvas.em(), canvas.em());
                canvas.fill({centre - half, centre + half}, tone);
            }
        }
    }
    const auto& first = std::get<Field>(blocks.front().content);
    const QFont font = style.font(0.92);
    canvas.text({box.left(), used.bottom(), box.width(), line}, Qt::AlignHCenter, first.x.title,
                style.text, font);
    canvas.upwardText({used.left() - line, whole.top(), line, whole.height()}, first.y.title,
                      style.text, font);
    return frames;
}

}  // namespace tempera
