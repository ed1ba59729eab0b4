#include "figure/graph_painter.h"

#include <numbers>

#include "figure/shapes.h"

namespace tempera {

QPointF placeOfNode(int node, int nodes) {
    // The first is at the left, and the lowest two are level.
    const double angle = std::numbers::pi * (0.5 + (2 * node + 1.0) / nodes);
    return {std::cos(angle), std::sin(angle)};
}

void drawGraph(const Canvas& canvas, const QRectF& room, const Diagram& diagram) {
    const Style& style = canvas.style();
    const auto count = static_cast<int>(diagram.nodes.size());
    const double radius = std::clamp(room.height() / 10, 0.7 * canvas.em(), 2.2 * canvas.em());
    QPolygonF places;
    for (int node = 0; node < count; ++node) places << placeOfNode(node, count);
    const QRectF used = places.boundingRect();
    const QSizeF free = room.size() - QSizeF(2.4 * radius, 2.4 * radius + canvas.em());
    const double up = free.height() / std::max(used.height(), 1.0);
    const double across = std::min(free.width() / used.width(), 1.7 * up);
    for (QPointF& place : places) {
        place -= used.center();
        place = room.center() + QPointF(across * place.x(), up * place.y());
    }

    for (const Diagram::Edge& edge : diagram.edges) {
        const QLineF between(places[edge.from], places[edge.to]);
        if (between.length() < 3 * radius) continue;
        const QPointF along = (between.p2() - between.p1()) / between.length();
        const QPointF aside(along.y(), -along.x());
        const QPointF tail = between.p1() + 1.1 * radius * along + 0.35 * radius * aside;
        const QPointF tip = between.p2() - 1.1 * radius * along + 0.35 * radius * aside;
        const QPen pen(style.muted, canvas.em() * (0.07 + 0.25 * std::min(1.0, edge.weight)),
                       Qt::SolidLine, Qt::FlatCap);
        canvas.line(tail, tip - 0.5 * canvas.em() * along, pen);
        drawHead(canvas, {tail, tip}, Arrow::Point, pen, 1.4);
        const QFont font = style.font(std::clamp(radius / 1.6 / canvas.em(), 0.9, 1.25));
        QRectF words(0, 0, Canvas::widthOf(edge.label, font) + 2, 1.2 * font.pixelSize());
        const double clear =
            std::abs(aside.x()) * words.width() + std::abs(aside.y()) * words.height();
        // Off the middle, where the diagonals of a larger graph cross.
        words.moveCenter(tail + (count > 3 ? 0.3 : 0.5) * (tip - tail) + (clear / 2 + 3) * aside);
        canvas.text(words, Qt::AlignHCenter, edge.label, style.text, font);
    }
    for (int index = 0; index < count; ++index) {
        const Diagram::Node& node = diagram.nodes[index];
        const QColor colour = style.colour(node.ink);
        canvas.painter().setPen(QPen(colour, radius / 10));
        canvas.painter().setBrush(node.isFilled ? colour : style.background);
        canvas.painter().drawEllipse(places[index], radius, radius);
        canvas.painter().setBrush(Qt::NoBrush);
        canvas.text({places[index] - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)},
                    Qt::AlignHCenter, node.name, node.isFilled ? style.background : style.text,
                    style.font(std::max(0.9, 0.8 * radius / canvas.em()), QFont::DemiBold));
    }
}

}  // namespace tempera
