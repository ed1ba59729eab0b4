#include "figure/figure_painter.h"

#include "figure/diagram_painter.h"
#include "figure/field_painter.h"
#include "figure/labels.h"
#include "figure/legends.h"
#include "figure/marks.h"
#include "figure/row_layout.h"
#include "figure/table_painter.h"

namespace tempera {
namespace {

void drawReason(const Canvas& canvas, QRectF box, const QString& reason) {
    const QFont font = canvas.style().font();
    const QStringList lines =
        Canvas::wrapped(reason, font, std::min(box.width(), 28 * canvas.em()));
    box.setTop(box.center().y() - static_cast<double>(lines.size()) * canvas.lineHeight() / 2);
    canvas.lines(box, Qt::AlignHCenter, lines, canvas.style().muted, font);
}

void drawWords(const Canvas& canvas, const PlotFrame& frame, const Plot& plot,
               const std::vector<LegendEntry>& atEnds, const std::vector<LegendEntry>& inside) {
    PlotLabels labels(canvas, frame, plot);
    labels.drawAtEnds(atEnds);
    if (!inside.empty())
        drawLegendColumn(canvas, labels.clearestCorner(legendColumnSize(canvas, inside)), inside);
    labels.drawRules();
    labels.drawPointLabels();
}

bool hasHeading(const Block& block) {
    return !block.heading.isEmpty() || !block.remark.isEmpty();
}

}  // namespace

FigurePainter::PlacedLegend FigurePainter::placeLegend(const Canvas& canvas, const QRectF& box,
                                                       const Figure& figure) {
    const LegendPlace place = canvas.style().legendPlace;
    if (figure.blocks.size() > 1 || !std::holds_alternative<Plot>(figure.blocks[0].content))
        return {figure.legend};
    if (place == LegendPlace::Inside) return {.inside = figure.legend};
    if (place != LegendPlace::Automatic || !figure.labelsCurveEnds || canvas.style().greyscale)
        return {figure.legend};
    PlacedLegend placed;
    for (const LegendEntry& entry : figure.legend) {
        (entry.ink.role == Ink::Arm ? placed.atEnds : placed.outside).push_back(entry);
        if (entry.ink.role != Ink::Arm) continue;
        placed.endsWidth =
            std::max(placed.endsWidth, Canvas::widthOf(entry.label, endLabelFont(canvas.style())));
    }
    const bool fits = placed.endsWidth < 0.24 * box.width() &&
                      static_cast<double>(placed.atEnds.size()) * canvas.em() < 0.4 * box.height();
    return fits ? placed : PlacedLegend{figure.legend};
}

Placement FigurePainter::draw(const Canvas& page, QRectF box, const Figure& figure) {
    const Style style = page.style().withArms(figure.arms);
    const Canvas canvas = page.withStyle(style);
    canvas.painter().setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    if (figure.blocks.empty()) {
        drawReason(canvas, box, figure.note);
        return {};
    }
    drawNote(canvas, box, figure.note);
    if (figure.banner) drawBanner(canvas, box, *figure.banner);
    const PlacedLegend legend = placeLegend(canvas, box, figure);
    drawLegend(canvas, box, legend.outside);
    if (figure.colourBar) drawColourBar(canvas, box, *figure.colourBar);
    if (std::holds_alternative<Plot>(figure.blocks.front().content)) {
        return {.plots = drawPlots(canvas, box, figure, legend)};
    }
    box.adjust(1, 0, -1, 0);
    const Block& first = figure.blocks.front();
    if (std::holds_alternative<Field>(first.content))
        return {.fields = drawFields(canvas, box, figure.blocks)};
    if (std::holds_alternative<Diagram>(first.content))
        return {.diagrams = drawDiagrams(canvas, box, figure.blocks)};
    if (!std::holds_alternative<Mosaic>(first.content)) {
        if (hasHeading(first)) {
            drawHeading(canvas, {box.topLeft(), QSizeF(box.width(), canvas.lineHeight())}, first);
            box.setTop(box.top() + canvas.lineHeight());
        }
        drawTable(canvas, box, std::get<Table>(first.content));
        return {};
    }
    const auto isLikeFirst = [&](const Block& block) {
        return std::get<Mosaic>(block.content).pixels == std::get<Mosaic>(first.content).pixels;
    };
    if (std::get<Mosaic>(first.content).isTable() &&
        std::ranges::all_of(figure.blocks, isLikeFirst))
        return {.mosaics = drawRows(canvas, box, figure.blocks)};
    Placement placement{.mosaics = placeMosaics(canvas, box, figure.blocks)};
    for (std::size_t index = 0; index < figure.blocks.size(); ++index) {
        const Block& block = figure.blocks[index];
        const PlacedMosaic& placed = placement.mosaics[index];
        drawHeading(canvas, placed.heading,
                    {block.heading, block.ink, placed.beside ? QString() : block.remark});
        drawMosaic(canvas, std::get<Mosaic>(block.content), placed.tiles);
    }
    return placement;
}

std::vector<PlotFrame> FigurePainter::drawPlots(const Canvas& canvas, QRectF box,
                                                const Figure& figure, const PlacedLegend& legend) {
    const Style& style = canvas.style();
    const Plot& last = std::get<Plot>(figure.blocks.back().content);
    const double line = canvas.lineHeight();
    const QRectF whole = box;
    const QFont font = style.font(0.92);
    // A long title of a short axis takes a second line.
    const QStringList upright = Canvas::wrapped(last.y.title, font, 1.15 * box.height());
    const double uprightLine = canvas.heightOf(last.y.title, font);
    if (!last.x.title.isEmpty()) box.setBottom(box.bottom() - canvas.heightOf(last.x.title, font));
    box.setLeft(box.left() + static_cast<double>(upright.size()) * uprightLine);
    box.setRight(box.right() - std::max(0.0, legend.endsWidth - 0.5 * canvas.em()));

    // The last plot has the tick labels. The others go without a chart, and take its width.
    const bool lanes = figure.blocks.size() > 1;
    const double tickLabels = lanes ? canvas.em() + 6 : 0;
    const double each = (box.height() - tickLabels) / static_cast<double>(figure.blocks.size());
    const double beside = lanes && each < 2 * line ? headingsWidth(canvas, box, figure.blocks) : 0;
    const double above = beside == 0 && hasHeading(figure.blocks.back()) ? line : 0;
    const auto topOf = [&](std::size_t index) {
        return std::round(box.top() + static_cast<double>(index) * each + above);
    };
    std::vector<PlotFrame> frames(figure.blocks.size());
    // Charts needs more height than a crowded lane has, and it draws nothing inside a lane.
    QRectF chartBox = box.adjusted(beside, 0, 0, 0);
    chartBox.setTop(topOf(0));
    const QRectF lastArea = chart_.draw(canvas, QRectF(chartBox.toRect()), last).area;

    for (std::size_t index = 0; index < frames.size(); ++index) {
        QRectF& area = frames[index].area = lastArea;
        if (lanes) {
            area.setTop(topOf(index));
            area.setHeight(std::max(1.0, lastArea.bottom() - topOf(frames.size() - 1)));
        }
        const Block& block = figure.blocks[index];
        if (beside > 0) {
            drawHeading(canvas, {box.left(), area.top(), beside + canvas.em(), area.height()},
                        {block.heading, block.ink});
        } else if (above > 0) {
            const double left = lanes ? area.left() : whole.left();
            drawHeading(canvas, {left, topOf(index) - line, whole.right() - left, line}, block);
        }
        drawMarks(canvas, frames[index], std::get<Plot>(block.content));
        drawWords(canvas, frames[index], std::get<Plot>(block.content), legend.atEnds,
                  legend.inside);
    }
    QRectF under(lastArea.left(), box.bottom(), lastArea.width(), whole.bottom() - box.bottom());
    if (Canvas::widthOf(last.x.title, font) > under.width())
        under.adjust(whole.left() - under.left(), 0, whole.right() - under.right(), 0);
    canvas.text(under, Qt::AlignHCenter, last.x.title, style.text, font);
    // A long title may use the height of the tick labels too.
    for (double left = whole.left(); const QString& words : upright) {
        QRectF side(std::exchange(left, left + uprightLine), frames.front().area.top(), uprightLine,
                    0);
        side.setBottom(lastArea.bottom());
        if (Canvas::widthOf(words, font) > side.height())
            side.adjust(0, whole.top() - side.top(), 0, whole.bottom() - side.bottom());
        canvas.upwardText(side, words, style.text, font);
    }
    return frames;
}

}  // namespace tempera
