#include "figure/formula_box.h"

#include <QFontMetricsF>

namespace tempera {
namespace {

// The height of a minus sign and of the bar of a fraction, in ems.
constexpr double kMathAxis = 0.29;

QFont scaledFont(QFont font, double factor) {
    font.setPixelSize(std::max(1, qRound(factor * font.pixelSize())));
    return font;
}

FormulaBox lettersBox(const Formula& formula, QFont font, double size = 1) {
    const double em = font.pixelSize();
    font = scaledFont(font, size);
    font.setItalic(formula.italic);
    if (formula.bold) font.setWeight(QFont::Bold);
    const QFontMetricsF metrics(font);
    const QRectF ink = metrics.tightBoundingRect(formula.text);
    // What is enlarged is centred on the axis.
    const double drop = size > 1 ? -kMathAxis * em - ink.center().y() : 0;
    return {.width = metrics.horizontalAdvance(formula.text) + (formula.italic ? 0.04 * em : 0),
            .ascent = std::max(0.0, -ink.top() - drop),
            .descent = std::max(0.0, ink.bottom() + drop),
            .letters = {{{0, drop}, formula.text, font}}};
}

// In ems, after The TeXbook's chapter 18.
double spaceBetween(Formula::Role left, Formula::Role right) {
    using enum Formula::Role;
    if ((left == Relation) != (right == Relation)) return 0.28;
    if (left == Binary || right == Binary) return 0.22;
    if (left == Comma || left == Large) return 0.17;
    if (left == Function) return right == Opening ? 0 : 0.17;
    return left == Ordinary && right >= Function ? 0.17 : 0;
}

FormulaBox boxOf(const Formula& formula, const QFont& font, bool isTight);

FormulaBox rowBox(const Formula& row, const QFont& font, bool isTight) {
    FormulaBox box;
    Formula::Role last = Formula::Opening;
    for (const Formula& part : row.parts) {
        // A sign with nothing before it is no operator.
        const bool isSign = part.role == Formula::Binary && last != Formula::Ordinary;
        const Formula::Role role = isSign ? Formula::Opening : part.role;
        const bool isSpaced = !isTight || last >= Formula::Function;
        const double space = isSpaced && box.width > 0 ? spaceBetween(last, role) : 0;
        box.add(boxOf(part, font, isTight), {box.width + space * font.pixelSize(), 0});
        last = role;
    }
    return box;
}

FormulaBox scriptsBox(const Formula& formula, const QFont& font, bool isTight) {
    const double em = font.pixelSize();
    FormulaBox box = boxOf(formula.parts[0], font, isTight);
    const FormulaBox lowered = boxOf(formula.parts[1], scaledFont(font, 0.74), true);
    const FormulaBox raised = boxOf(formula.parts[2], scaledFont(font, 0.74), true);
    const double rise = std::max(0.38 * em, box.ascent - 0.38 * em);
    const double clear = raised.width > 0 ? raised.descent - rise + lowered.ascent + 0.12 * em : 0;
    const double drop = std::max({0.2 * em, box.descent - 0.05 * em, clear});
    const double left = box.width;
    if (lowered.width > 0) box.add(lowered, {left, drop});
    if (raised.width > 0) box.add(raised, {left, -rise});
    box.width += 0.04 * em;
    return box;
}

FormulaBox fractionBox(const Formula& formula, const QFont& font) {
    const double em = font.pixelSize();
    const FormulaBox over = boxOf(formula.parts[0], scaledFont(font, 0.78), true);
    const FormulaBox under = boxOf(formula.parts[1], scaledFont(font, 0.78), true);
    FormulaBox box{.width = std::max(over.width, under.width) + 0.3 * em};
    const double bar = -kMathAxis * em;
    box.add(over, {(box.width - over.width) / 2, bar - 0.14 * em - over.descent});
    box.add(under, {(box.width - under.width) / 2, bar + 0.14 * em + under.ascent});
    box.strokes.addPolygon(QPolygonF{{0.08 * em, bar}, {box.width - 0.08 * em, bar}});
    return box;
}

FormulaBox rootBox(const Formula& formula, const QFont& font, bool isTight) {
    const double em = font.pixelSize();
    const FormulaBox inside = boxOf(formula.parts[0], font, isTight);
    const FormulaBox degree = boxOf(formula.parts[1], scaledFont(font, 0.55), true);
    const double top = -std::max(inside.ascent, 0.55 * em) - 0.16 * em;
    const double bottom = inside.descent + 0.04 * em;
    const double hook = std::lerp(bottom, top, 0.45);
    const double left = std::max(0.0, degree.width - 0.3 * em);
    FormulaBox box{.ascent = -top, .descent = bottom};
    box.add(degree, {left + 0.3 * em - degree.width, hook - 0.12 * em});
    box.add(inside, {left + 0.62 * em, 0});
    box.width += 0.1 * em;
    box.strokes.addPolygon(QPolygonF{{left + 0.04 * em, hook + 0.08 * em},
                                     {left + 0.15 * em, hook},
                                     {left + 0.32 * em, bottom},
                                     {left + 0.56 * em, top},
                                     {box.width, top}});
    return box;
}

FormulaBox accentBox(const Formula& formula, const QFont& font, bool isTight) {
    const double em = font.pixelSize();
    FormulaBox box = boxOf(formula.parts[0], font, isTight);
    const bool isWide = formula.text.startsWith("wide") || formula.text == "overline";
    const bool slants = !box.letters.empty() && box.letters.back().font.italic();
    const QPointF middle(box.width / 2 + (slants ? 0.1 * box.ascent : 0), -box.ascent - 0.12 * em);
    const QPointF half(isWide ? box.width / 2 : 0.19 * em, 0);
    const QPointF up(0, -0.15 * em);
    box.ascent += 0.3 * em;
    if (formula.text == "dot") {
        box.strokes.addEllipse(middle + up / 3, 0.03 * em, 0.03 * em);
        return box;
    }
    box.strokes.moveTo(middle - half);
    if (formula.text.endsWith("tilde")) {
        box.strokes.cubicTo(middle + 2 * up, middle - up, middle + half + up * 0.7);
        return box;
    }
    if (formula.text.endsWith("hat")) box.strokes.lineTo(middle + up);
    box.strokes.lineTo(middle + half);
    if (formula.text == "vec") box.strokes.lineTo(middle + half / 3 + up * 0.7);
    return box;
}

FormulaBox fencedBox(const Formula& formula, const QFont& font, bool isTight) {
    const double em = font.pixelSize();
    const FormulaBox inside = boxOf(formula.parts[1], font, isTight);
    const double reach = std::max(inside.ascent - kMathAxis * em, inside.descent + kMathAxis * em);
    const auto bracket = [&](const Formula& part) {
        return lettersBox(part, font, std::clamp(2.1 * reach / em, 1.0, 4.0));
    };
    FormulaBox box = bracket(formula.parts[0]);
    box.add(inside, {box.width, 0});
    box.add(bracket(formula.parts[2]), {box.width, 0});
    return box;
}

FormulaBox boxOf(const Formula& formula, const QFont& font, bool isTight) {
    switch (formula.kind) {
        case Formula::Letters:
            return lettersBox(formula, font, formula.role == Formula::Large ? 1.1 : 1);
        case Formula::Space:
            return {.width = formula.ems * font.pixelSize()};
        case Formula::Scripts:
            return scriptsBox(formula, font, isTight);
        case Formula::Fraction:
            return fractionBox(formula, font);
        case Formula::Root:
            return rootBox(formula, font, isTight);
        case Formula::Accent:
            return accentBox(formula, font, isTight);
        case Formula::Fenced:
            return fencedBox(formula, font, isTight);
        case Formula::Row:
            break;
    }
    return rowBox(formula, font, isTight);
}

}  // namespace

void FormulaBox::add(const FormulaBox& part, QPointF place) {
    for (const Letters& each : part.letters)
        letters.push_back({each.place + place, each.text, each.font});
    strokes.addPath(part.strokes.translated(place));
    width = std::max(width, place.x() + part.width);
    ascent = std::max(ascent, part.ascent - place.y());
    descent = std::max(descent, part.descent + place.y());
}

void FormulaBox::draw(QPainter& painter, QPointF start, const QColor& colour) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour);
    for (const Letters& each : letters) {
        painter.setFont(each.font);
        painter.drawText(start + each.place, each.text);
    }
    if (!strokes.isEmpty()) {
        painter.strokePath(strokes.translated(start),
                           QPen(colour, strokeWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    painter.restore();
}

FormulaBox layOut(const Formula& formula, const QFont& font) {
    FormulaBox box = boxOf(formula, font, false);
    box.strokeWidth = font.pixelSize() / 17.0;
    return box;
}

}  // namespace tempera
