#include "figure/diagram_painter.h"

#include <cmath>

#include "figure/graph_painter.h"
#include "figure/legends.h"

namespace tempera {
namespace {

void fillRounded(const Canvas& canvas, const QRectF& box, const QColor& colour) {
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(colour);
    canvas.painter().drawRoundedRect(box, canvas.em() / 2, canvas.em() / 2);
    canvas.painter().setBrush(Qt::NoBrush);
}

// Where room is short, the numbers stay and the symbols go.
void drawFormula(const Canvas& canvas, QRectF& box, const Diagram& diagram) {
    const Style& style = canvas.style();
    const double scale = std::clamp(
        std::min(box.width() / (28 * canvas.em()), box.height() / (14 * canvas.em())), 0.95, 1.9);
    const int lines = box.height() < 6.5 * canvas.em() ? 1 : 2;
    const double line = scale * canvas.lineHeight();
    const double pad = lines * canvas.em() / 8;
    QRectF card = box;
    card.setTop(box.bottom() - lines * line - 2 * pad);
    fillRounded(canvas, card, blend(style.background, style.grid, 0.6));
    const QRectF last(card.left() + pad, card.bottom() - pad - line, card.width() - 2 * pad, line);
    if (lines == 2)
        canvas.text(last.translated(0, -line), Qt::AlignHCenter, diagram.formula, style.text,
                    style.font(scale));
    canvas.text(last, Qt::AlignHCenter, diagram.numbers, style.text,
                style.font(scale, QFont::DemiBold));
    box.setBottom(card.top() - pad);
}

void drawPicture(const Canvas& canvas, const QRectF& room, const Diagram::Picture& picture) {
    const Style& style = canvas.style();
    const QRectF allowed = partOf(room, picture.area);
    QRectF area({}, QSizeF(picture.cells).scaled(allowed.size(), Qt::KeepAspectRatio));
    area.moveCenter(allowed.center());
    const ColourMap shade(picture.scale, style);
    QImage image(picture.cells, QImage::Format_RGB32);
    std::ranges::transform(picture.values, reinterpret_cast<QRgb*>(image.bits()), std::cref(shade));
    const double edge = canvas.em() / (picture.frame ? 5 : 12);
    canvas.fill(
        area.adjusted(-edge, -edge, edge, edge),
        picture.frame ? style.colour(*picture.frame) : blend(style.grid, style.muted, 0.35));
    canvas.crispImage(area, image);
    const double cell = area.width() / picture.cells.width();
    // Without seams, an image with all pixels off or on would not look like one.
    if (cell >= canvas.em() / 2) {
        const QPen seam(QColor(128, 128, 128, 110), canvas.em() / 16);
        for (int line = 1; line < picture.cells.width(); ++line)
            canvas.line(area.topLeft() + QPointF(line * cell, 0),
                        area.bottomLeft() + QPointF(line * cell, 0), seam);
        for (int line = 1; line < picture.cells.height(); ++line)
            canvas.line(area.topLeft() + QPointF(0, line * cell),
                        area.topRight() + QPointF(0, line * cell), seam);
    }
    if (!picture.markedCell) return;
    const int row = *picture.markedCell / picture.cells.width();
    const int column = *picture.markedCell % picture.cells.width();
    canvas.painter().setPen(QPen(style.colour({Ink::Good}), canvas.em() / 6, Qt::SolidLine,
                                 Qt::SquareCap, Qt::MiterJoin));
    canvas.painter().drawRect(
        QRectF(area.left() + column * cell, area.top() + row * cell, cell, cell));
}

void drawUnit(const Canvas& canvas, const QRectF& room, const Diagram::Unit& unit) {
    constexpr int kFullTurn = 360 * 16;
    const Style& style = canvas.style();
    QPainter& painter = canvas.painter();
    const QRectF area = partOf(room, unit.area);
    const double radius = 0.4 * std::min(area.width(), area.height());
    const QRectF ring(area.center() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    painter.setBrush(style.background);
    painter.setPen(QPen(blend(style.grid, style.muted, 0.3), radius / (unit.probability ? 4 : 8)));
    painter.drawEllipse(ring);
    if (unit.probability) {
        painter.setPen(QPen(style.colour(unit.ink), radius / 4, Qt::SolidLine, Qt::FlatCap));
        painter.drawArc(ring, kFullTurn / 4, -qRound(kFullTurn * *unit.probability));
    }
    // As for a pixel, on is light.
    painter.setPen(QPen(style.muted, canvas.em() / 16));
    painter.setBrush(QColor(ColourMap({}, style)(unit.on ? 1 : 0)));
    painter.drawEllipse(area.center(), 0.66 * radius, 0.66 * radius);
    painter.setBrush(Qt::NoBrush);
}

QRectF drawDiagram(const Canvas& canvas, QRectF box, const Diagram& diagram) {
    const Style& style = canvas.style();
    if (!diagram.numbers.isEmpty()) drawFormula(canvas, box, diagram);
    const double spare = std::max(0.0, box.height() - 0.66 * box.width());
    box.adjust(0, spare / 2, 0, -spare / 2);
    if (box.height() < canvas.em()) return {};

    if (diagram.highlight)
        fillRounded(canvas, partOf(box, *diagram.highlight),
                    blend(style.background, style.grid, 0.7));
    const auto placeOf = [&](QPointF shares) { return partOf(box, {shares, shares}).topLeft(); };
    for (const Diagram::Link& link : diagram.links) {
        QColor colour = style.colour(link.ink);
        colour.setAlphaF(static_cast<float>(0.16 + 0.74 * link.strength));
        canvas.line(
            placeOf(link.from), placeOf(link.to),
            QPen(colour, canvas.em() * (0.06 + 0.2 * link.strength), Qt::SolidLine, Qt::RoundCap));
    }
    if (!diagram.nodes.empty()) drawGraph(canvas, box, diagram);
    for (const Diagram::Picture& picture : diagram.pictures) drawPicture(canvas, box, picture);
    for (const Diagram::Unit& unit : diagram.units) drawUnit(canvas, box, unit);
    const double largest = std::clamp(box.width() / (32 * canvas.em()), 0.9, 1.7);
    for (const Diagram::Label& label : diagram.labels) {
        const QRectF area = partOf(box, label.area);
        const double scale = std::clamp(0.6 * area.height() / canvas.em(), 0.78, largest);
        if (area.height() < 0.6 * canvas.em()) continue;
        const double margin = 0.06 * area.width();
        canvas.text(area.adjusted(margin, 0, -margin, 0), Qt::AlignHCenter, label.text,
                    style.colour(label.ink),
                    style.font(scale, label.bold ? QFont::DemiBold : QFont::Normal));
    }
    return box;
}

}  // namespace

QRectF partOf(const QRectF& room, const QRectF& shares) {
    return {room.left() + shares.left() * room.width(), room.top() + shares.top() * room.height(),
            shares.width() * room.width(), shares.height() * room.height()};
}

std::vector<QRectF> drawDiagrams(const Canvas& canvas, QRectF box,
                                 const std::vector<Block>& blocks) {
    const auto count = static_cast<int>(blocks.size());
    const int columns =
        count > 1 && box.width() > 1.25 * box.height() && box.width() > 40 * canvas.em() ? 2 : 1;
    const int rows = (count + columns - 1) / columns;
    const QSizeF gap(1.5 * canvas.em(), std::min(canvas.em(), box.height() / 80));
    const QSizeF pitch((box.width() + gap.width()) / columns, (box.height() + gap.height()) / rows);
    std::vector<QRectF> rooms;
    for (int index = 0; index < count; ++index) {
        const auto [row, column] = std::div(index, columns);
        QRectF cell(box.topLeft() + QPointF(column * pitch.width(), row * pitch.height()),
                    pitch - gap);
        drawHeading(canvas, {cell.topLeft(), QSizeF(cell.width(), canvas.lineHeight())},
                    blocks[index]);
        cell.setTop(cell.top() + canvas.lineHeight());
        rooms.push_back(drawDiagram(canvas, cell, std::get<Diagram>(blocks[index].content)));
    }
    return rooms;
}

}  // namespace tempera
