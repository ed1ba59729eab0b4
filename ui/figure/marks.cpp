#include "figure/marks.h"

#include <QPainterPath>

#include <cmath>

#include "figure/crowded_traces.h"
#include "figure/scale.h"
#include "figure/shapes.h"

namespace tempera {
namespace {

// The cells, along one side of a raster, whose centres are in view.
std::pair<int, int> cellsInView(const Axis& axis, double start, double length, int cells) {
    const auto cell = [&](double value) {
        return static_cast<int>(
            std::clamp(std::round((value - start) / length * cells), 0.0, 1.0 * cells));
    };
    return {cell(axis.low), cell(axis.high)};
}

void drawRaster(const Canvas& canvas, const PlotFrame& frame, const Plot& plot,
                const Raster& raster) {
    const QRectF& area = raster.area;
    const auto [left, right] = cellsInView(plot.x, area.left(), area.width(), raster.cells.width());
    const auto [low, high] = cellsInView(plot.y, area.top(), area.height(), raster.cells.height());
    if (left >= right || low >= high) return;

    const ColourMap shade(raster.scale, canvas.style());
    QImage image(right - left, high - low, QImage::Format_RGB32);
    for (int row = low; row < high; ++row) {
        auto* line =
            reinterpret_cast<QRgb*>(image.scanLine(plot.y.reversed ? row - low : high - 1 - row));
        for (int column = left; column < right; ++column) {
            const float value = raster.values[row * raster.cells.width() + column];
            const bool fades = raster.singledOut && value != *raster.singledOut;
            line[column - left] =
                fades ? blend(QColor(shade(value)), canvas.style().background, 0.78).rgb()
                      : shade(value);
            if (std::isnan(value) && !raster.captions.empty())
                line[column - left] = canvas.style().grid.rgb();
        }
    }
    const QSizeF cell(area.width() / raster.cells.width(), area.height() / raster.cells.height());
    const QRectF shown(area.left() + left * cell.width(), area.top() + low * cell.height(),
                       image.width() * cell.width(), image.height() * cell.height());
    canvas.crispImage(frame.place(plot, shown) & frame.area, image);
}

void drawCaptions(const Canvas& canvas, const PlotFrame& frame, const Plot& plot,
                  const Raster& raster) {
    const ColourMap shade(raster.scale, canvas.style());
    const int columns = raster.cells.width();
    const QSizeF size(raster.area.width() / columns, raster.area.height() / raster.cells.height());
    for (int index = 0; index < std::ssize(raster.captions); ++index) {
        const Raster::Caption& caption = raster.captions[index];
        const int row = index / columns;
        const QPointF corner(index % columns * size.width(), row * size.height());
        const QRectF cell = frame.place(plot, {raster.area.topLeft() + corner, size});
        if (!frame.area.contains(cell.center())) continue;
        const QRectF box = cell & frame.area;
        const float value = raster.values[index];
        QColor colour = qGray(shade(value)) > 140 ? Qt::black : Qt::white;
        if (std::isnan(value)) colour = canvas.style().muted;
        if (caption.outlined) {
            const double width = std::min(canvas.em() / 8, box.height() / 4);
            canvas.painter().setPen(
                QPen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            canvas.painter().drawRect(box.adjusted(width, width, -width, -width));
        }
        const QFont font =
            canvas.style().font(0.85, caption.outlined ? QFont::Bold : QFont::Normal);
        if (box.height() >= 0.9 * canvas.em() &&
            box.width() - 2 >= 0.92 * Canvas::widthOf(caption.text, font)) {
            canvas.text(box.adjusted(1, 0, -1, 0), Qt::AlignHCenter, caption.text, colour, font);
        } else if (caption.failed) {
            const QPen pen(std::isnan(value) ? canvas.style().colour({Ink::Bad}) : colour,
                           canvas.em() / 12);
            canvas.line(box.topLeft(), box.bottomRight(), pen);
            canvas.line(box.bottomLeft(), box.topRight(), pen);
        }
    }
}

void drawBoxLabel(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Box& box) {
    const QRectF bar = frame.place(plot, box.area);
    if (bar.left() < frame.area.left() || bar.right() > frame.area.right()) return;
    if (bar.width() < 0.92 * Canvas::widthOf(box.label, canvas.style().font(0.85))) return;
    const double height = 1.1 * canvas.em();
    const bool inside = bar.top() - height < frame.area.top();
    canvas.text({bar.left(), inside ? std::max(bar.top(), frame.area.top()) : bar.top() - height,
                 bar.width(), height},
                Qt::AlignHCenter, box.label,
                inside ? canvas.style().background : canvas.style().text,
                canvas.style().font(0.85));
}

void drawLetter(const Canvas& canvas, const QRectF& area, const Box& box) {
    QFont font = canvas.style().font(1, QFont::Bold);
    font.setPixelSize(64);
    QPainterPath glyph;
    glyph.addText(0, 0, font, box.label);
    QRectF own = glyph.boundingRect();
    // A narrow letter is not widened into a block.
    const double spare = std::max(0.0, 0.6 * font.pixelSize() - own.width()) / 2;
    own.adjust(-spare, 0, spare, 0);
    if (own.isEmpty()) return;
    QTransform onto = QTransform::fromTranslate(area.left(), area.top());
    onto.scale(area.width() / own.width(), area.height() / own.height())
        .translate(-own.left(), -own.top());
    canvas.painter().fillPath(onto.map(glyph), canvas.style().colour(box.ink));
}

void drawMarkers(const Canvas& canvas, const PlotFrame& frame, const Plot& plot,
                 const Curve& curve) {
    // At fixed places along x, offset by arm, so that markers neither crawl nor hide each other.
    constexpr double kSpacing = 0.2;
    double next = kSpacing * (0.4 + 0.25 * (curve.ink.index % 4));
    for (const QPointF& point : curve.points) {
        const QPointF shares = inUnitSquare(plot, point);
        if (!isInUnitSquare(shares) || (shares.x() < next && &point != &curve.points.back()))
            continue;
        canvas.marker(frame.toCanvas(shares), curve.ink);
        next += kSpacing * (1 + std::floor((shares.x() - next) / kSpacing));
    }
}

// Qt fills a wide line in a time that grows with the square of how often it crosses a row of
// pixels. So a long one is drawn in stretches, which share a segment to keep the joins.
void drawLine(const Canvas& canvas, const QPolygonF& line, const QPen& pen) {
    constexpr qsizetype kStretch = 16;
    canvas.painter().setPen(pen);
    if (canvas.isVector() || pen.widthF() == 0 || pen.style() != Qt::SolidLine)
        return canvas.painter().drawPolyline(line);
    for (qsizetype first = 0; first + 1 < line.size(); first += kStretch)
        canvas.painter().drawPolyline(
            &line[first], static_cast<int>(std::min(kStretch + 2, line.size() - first)));
}

void drawCurve(const Canvas& canvas, const PlotFrame& frame, const Plot& plot, const Curve& curve) {
    QPen pen = penFor(curve.stroke, curve.ink, canvas.style());
    // Qt has a quick path only for lines that are one device pixel wide.
    if (curve.stroke != Curve::Highlight && curve.stroke != Curve::Plain && !canvas.isVector() &&
        pen.widthF() * canvas.resolution() <= 2) {
        pen.setWidth(0);
    }
    for (QPolygonF& piece : visiblePieces(plot, curve)) {
        for (QPointF& point : piece) point = frame.toCanvas(point);
        if (curve.stroke == Curve::Highlight)
            drawLine(canvas, piece, QPen(canvas.style().background, 2 * pen.widthF()));
        drawLine(canvas, piece, pen);
    }
}

}  // namespace

QPen penFor(Curve::Stroke stroke, Ink ink, const Style& style) {
    const bool thin = stroke == Curve::Dashed || stroke == Curve::Dense;
    const double usual = stroke == Curve::Plain ? 0.8 : 1;
    QPen pen(style.colour(ink), style.lineWidth * (thin ? 0.55 : usual), Qt::SolidLine, Qt::FlatCap,
             Qt::BevelJoin);
    if (stroke == Curve::Dashed) pen.setDashPattern({4, 3});
    return pen;
}

void drawMarks(const Canvas& canvas, const PlotFrame& frame, const Plot& plot) {
    if (plot.raster && !plot.raster->isHidden) drawRaster(canvas, frame, plot, *plot.raster);
    if (plot.raster && !plot.raster->captions.empty())
        drawCaptions(canvas, frame, plot, *plot.raster);
    for (const Box& box : plot.boxes) {
        const QRectF shown = frame.place(plot, box.area) & frame.area;
        if (box.isLetter) {
            if (!shown.isEmpty()) drawLetter(canvas, shown, box);
            continue;
        }
        if (!shown.isEmpty()) canvas.fill(shown, canvas.style().colour(box.ink));
        if (!box.label.isEmpty()) drawBoxLabel(canvas, frame, plot, box);
    }
    for (const Band& band : plot.bands) drawBand(canvas, frame, plot, band);
    for (const Arrow& arrow : plot.arrows) {
        if (!arrow.bold) drawArrow(canvas, frame, plot, arrow);
    }
    drawCrowdedTraces(canvas, frame, plot);
    for (const Curve& curve : plot.curves) {
        if (isCrowdedTrace(canvas, curve) || curve.ink.role == Ink::Ghost) continue;
        if (curve.stroke == Curve::Solid) {
            drawMarkers(canvas, frame, plot, curve);
        } else if (curve.stroke >= Curve::Dots) {
            drawDots(canvas, frame, plot, curve);
        } else {
            drawCurve(canvas, frame, plot, curve);
        }
    }
    for (const Arrow& arrow : plot.arrows) {
        if (arrow.bold) drawArrow(canvas, frame, plot, arrow);
    }
}

}  // namespace tempera
