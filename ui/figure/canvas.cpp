#include "figure/canvas.h"

#include <QFontMetricsF>
#include <QHash>

#include <cmath>
#include <numbers>

#include "figure/formula_box.h"
#include "figure/markup.h"

namespace tempera {

namespace {

// Shaping text is slow, and each frame asks about much the same words.
double plainWidthOf(const QString& text, const QFont& font) {
    constexpr int kMostKept = 4000;
    thread_local QHash<std::pair<QString, std::size_t>, double> known;
    if (known.size() > kMostKept) known.clear();
    double& width = known[{text, qHash(font)}];
    if (width == 0) width = QFontMetricsF(font).horizontalAdvance(text);
    return width;
}

FormulaBox lineBoxOf(const QString& line, const QFont& font) {
    FormulaBox box = layOut({}, font);
    for (const TextRun& run : runsOf(line)) {
        const Formula words{Formula::Letters, run.text};
        box.add(layOut(run.isFormula ? parseFormula(run.text) : words, font), {box.width, 0});
    }
    return box;
}

}  // namespace

double Canvas::resolution() const {
    return isVector_ ? 1 : std::abs(painter_->deviceTransform().m11());
}

QPointF Canvas::snapped(QPointF point) const {
    if (isVector_) return point;
    const QTransform& toDevice = painter_->deviceTransform();
    return toDevice.inverted().map(QPointF(toDevice.map(point).toPoint()));
}

double Canvas::widthOf(const QString& text, const QFont& font) {
    return hasFormula(text) ? lineBoxOf(text, font).width : plainWidthOf(text, font);
}

double Canvas::heightOf(const QString& text, const QFont& font) const {
    if (!hasFormula(text)) return lineHeight();
    const FormulaBox box = lineBoxOf(text, font);
    const double middle = QFontMetricsF(font).capHeight() / 2;
    return std::max(lineHeight(),
                    std::ceil(2 * std::max(box.ascent - middle, box.descent + middle)));
}

void Canvas::text(const QRectF& box, Qt::Alignment alignment, const QString& line,
                  const QColor& colour, const QFont& font) const {
    if (line.isEmpty() || box.width() <= 0) return;
    const double natural = widthOf(line, font);
    const double shrink = std::min(1.0, box.width() / natural);
    if (!style_->forExport && shrink * font.pixelSize() < kSmallestType - 0.01) {
        QFont smallest = font;
        smallest.setPixelSize(kSmallestType);
        const QString shortened =
            QFontMetricsF(smallest).elidedText(plainText(line), Qt::ElideRight, box.width());
        if (shortened != plainText(line) && cutTexts_) *cutTexts_ << line;
        painter_->setPen(colour);
        painter_->setFont(smallest);
        painter_->drawText(box, static_cast<int>(alignment | Qt::AlignVCenter | Qt::TextDontClip),
                           shortened);
        return;
    }
    const double slack = box.width() - natural * shrink;
    double left = box.left();
    if (alignment.testFlag(Qt::AlignHCenter)) left += slack / 2;
    if (alignment.testFlag(Qt::AlignRight)) left += slack;
    const double baseline = box.center().y() + QFontMetricsF(font).capHeight() * shrink / 2;

    const QTransform before = painter_->transform();
    const QPointF start = snapped({left, baseline});
    if (shrink < 1) {
        painter_->translate(start);
        painter_->scale(shrink, shrink);
    }
    if (hasFormula(line)) {
        lineBoxOf(line, font).draw(*painter_, shrink < 1 ? QPointF() : start, colour);
    } else {
        painter_->setPen(colour);
        painter_->setFont(font);
        painter_->drawText(shrink < 1 ? QPointF() : start, line);
    }
    if (shrink < 1) painter_->setTransform(before);
}

void Canvas::upwardText(const QRectF& box, const QString& line, const QColor& colour,
                        const QFont& font) const {
    painter_->save();
    painter_->translate(snapped(box.bottomLeft()));
    painter_->rotate(-90);
    text({0, 0, box.height(), box.width()}, Qt::AlignHCenter, line, colour, font);
    painter_->restore();
}

QStringList Canvas::wrapped(const QString& text, const QFont& font, double width) {
    if (widthOf(text, font) <= width) return text.isEmpty() ? QStringList() : QStringList(text);
    QStringList result;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        if (!result.isEmpty() && widthOf(result.back() + ' ' + word, font) <= width) {
            result.back() += ' ' + word;
        } else {
            result << word;
        }
    }
    return result;
}

double Canvas::lines(const QRectF& box, Qt::Alignment alignment, const QStringList& texts,
                     const QColor& colour, const QFont& font) const {
    QRectF row(box.topLeft(), QSizeF(box.width(), lineHeight()));
    for (const QString& each : texts) {
        text(row, alignment, each, colour, font);
        row.translate(0, lineHeight());
    }
    return row.top() - box.top();
}

void Canvas::fill(const QRectF& box, const QColor& colour) const {
    // Smoothed edges would leave seams between neighbours.
    painter_->setRenderHint(QPainter::Antialiasing, false);
    painter_->fillRect(box, colour);
    painter_->setRenderHint(QPainter::Antialiasing, true);
}

void Canvas::line(QPointF from, QPointF to, const QPen& pen) const {
    painter_->setPen(pen);
    painter_->drawLine(from, to);
}

void Canvas::marker(QPointF centre, Ink ink) const {
    struct Shape {
        int corners;
        double turn;
        double size;
    };
    static constexpr std::array<Shape, 6> kShapes{
        {{16, 0, 1}, {4, 0.125, 1.25}, {3, 0, 1.4}, {4, 0, 1.3}, {3, 0.5, 1.4}, {5, 0, 1.2}}};
    const Shape& shape = kShapes[style_->lookOf(ink.index).slot % kShapes.size()];
    QPolygonF outline;
    for (int corner = 0; corner < shape.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (shape.turn + 1.0 * corner / shape.corners);
        outline << centre + 0.3 * em() * shape.size * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter_->setPen(QPen(style_->background, em() / 14));
    painter_->setBrush(style_->colour(ink));
    painter_->drawPolygon(outline);
    painter_->setBrush(Qt::NoBrush);
}

void Canvas::ball(QPointF centre, double radius, const QColor& colour) const {
    painter_->setPen(QPen(style_->background, radius / 3));
    painter_->setBrush(colour);
    painter_->drawEllipse(centre, radius, radius);
    painter_->setBrush(Qt::NoBrush);
}

void Canvas::crispImage(const QRectF& box, const QImage& image) const {
    painter_->setRenderHint(QPainter::Antialiasing, false);
    if (isVector_) {
        // Viewers smooth images when they enlarge them, so enlarge by a whole factor first.
        const auto factor = [](double shown, int held) {
            return std::max(1, static_cast<int>(std::ceil(std::min(6 * shown, 3000.0) / held)));
        };
        painter_->drawImage(box,
                            image.scaled(image.width() * factor(box.width(), image.width()),
                                         image.height() * factor(box.height(), image.height())));
    } else {
        const bool shrinks = box.width() * resolution() < image.width() - 0.5;
        painter_->setRenderHint(QPainter::SmoothPixmapTransform, shrinks);
        // Columns that share a pixel are blended, but rows must not be.
        const int height = std::max(1, qRound(box.height() * resolution()));
        painter_->drawImage(
            box, shrinks && height > image.height() ? image.scaled(image.width(), height) : image);
    }
    painter_->setRenderHint(QPainter::Antialiasing, true);
}

}  // namespace tempera
