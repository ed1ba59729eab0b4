#include "figure/diagram_painter.h"

#include <cmath>

namespace tempera {
namespace {

void fillRounded(const Canvas& canvas, const QRectF& box, const QColor& colour) {
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(colour);
    canvas.painter().drawRoundedRect(box, canvas.em() / 2, canvas.em() / 2);
    canvas.painter().setBrush(Qt::NoBrush);
}

void drawStages(const Canvas& canvas, QRectF& box, const Diagram& diagram, Ink ink) {
    const Style& style = canvas.style();
    const double gap = canvas.em() / 4;
    const double pitch = (box.width() + gap) / static_cast<double>(diagram.stages.size());
    QRectF chip(box.topLeft(), QSizeF(pitch - gap, canvas.lineHeight() + gap));
    for (int stage = 0; stage < std::ssize(diagram.stages); ++stage, chip.translate(pitch, 0)) {
        const bool current = stage == diagram.stage;
        fillRounded(canvas, chip,
                    current ? style.colour(ink) : blend(style.background, style.grid, 0.6));
        canvas.text(chip.adjusted(gap, 0, -gap, 0), Qt::AlignHCenter, diagram.stages[stage],
                    current ? style.background : style.muted,
                    style.font(0.88, current ? QFont::DemiBold : QFont::Normal));
    }
    box.setTop(chip.bottom() + gap);
}

void drawFormula(const Canvas& canvas, QRectF& box, const Diagram& diagram) {
    const Style& style = canvas.style();
    const double scale = std::clamp(
        std::min(box.width() / (36 * canvas.em()), box.height() / (16 * canvas.em())), 1.0, 1.6);
    const double line = scale * canvas.lineHeight();
    const double pad = canvas.em() / 4;
    const QRectF card(box.left(), box.bottom() - 2 * (line + pad), box.width(), 2 * (line + pad));
    fillRounded(canvas, card, blend(style.background, style.grid, 0.6));
    const QRectF first(card.left() + pad, card.top() + pad, card.width() - 2 * pad, line);
    canvas.text(first, Qt::AlignHCenter, diagram.formula, style.text, style.font(scale));
    canvas.text(first.translated(0, line), Qt::AlignHCenter, diagram.numbers, style.text,
                style.font(scale, QFont::DemiBold));
    box.setBottom(card.top() - pad);
}

void drawPicture(const Canvas& canvas, const QRectF& room, const Diagram::Picture& picture) {
    const Style& style = canvas.style();
    const QRectF allowed = partOf(room, picture.area);
    QRectF area({}, QSizeF(picture.cells).scaled(allowed.size(), Qt::KeepAspectRatio));
    area.moveCenter(allowed.center());
    const Shader shade(picture.scale, style);
    QImage image(picture.cells, QImage::Format_RGB32);
    std::ranges::transform(picture.values, reinterpret_cast<QRgb*>(image.bits()), std::cref(shade));
    const double edge = canvas.em() / (picture.frame ? 5 : 12);
    canvas.fill(
        area.adjusted(-edge, -edge, edge, edge),
        picture.frame ? style.colour(*picture.frame) : blend(style.grid, style.muted, 0.35));
    canvas.crispImage(area, image);
    if (!picture.markedCell) return;
    const double cell = area.width() / picture.cells.width();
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
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.colour(unit.ink));
    if (unit.on) painter.drawEllipse(area.center(), 0.66 * radius, 0.66 * radius);
    painter.setBrush(Qt::NoBrush);
}

}  // namespace

QRectF partOf(const QRectF& room, const QRectF& shares) {
    return {room.left() + shares.left() * room.width(), room.top() + shares.top() * room.height(),
            shares.width() * room.width(), shares.height() * room.height()};
}

QRectF drawDiagram(const Canvas& canvas, QRectF box, const Diagram& diagram, Ink ink) {
    const Style& style = canvas.style();
    drawStages(canvas, box, diagram, ink);
    drawFormula(canvas, box, diagram);
    const double spare = std::max(0.0, box.height() - 0.42 * box.width());
    box.adjust(0, spare / 2, 0, -spare / 2);
    if (box.height() < canvas.em()) return {};

    const auto placeOf = [&](QPointF shares) { return partOf(box, {shares, shares}).topLeft(); };
    for (const Diagram::Link& link : diagram.links) {
        QColor colour = style.colour(link.ink);
        colour.setAlphaF(static_cast<float>(0.16 + 0.74 * link.strength));
        canvas.line(
            placeOf(link.from), placeOf(link.to),
            QPen(colour, canvas.em() * (0.06 + 0.2 * link.strength), Qt::SolidLine, Qt::RoundCap));
    }
    for (const Diagram::Picture& picture : diagram.pictures) drawPicture(canvas, box, picture);
    for (const Diagram::Unit& unit : diagram.units) drawUnit(canvas, box, unit);
    for (const Diagram::Label& label : diagram.labels) {
        const QRectF area = partOf(box, label.area);
        const double scale = std::clamp(0.55 * area.height() / canvas.em(), 0.82, 1.3);
        canvas.text(area, Qt::AlignHCenter, label.text, style.colour(label.ink),
                    style.font(scale, label.bold ? QFont::DemiBold : QFont::Normal));
    }
    return box;
}

}  // namespace tempera
