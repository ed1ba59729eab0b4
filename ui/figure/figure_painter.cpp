#include "figure/figure_painter.h"

#include "figure/diagram_painter.h"
#include "figure/field_painter.h"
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

bool hasHeading(const Block& block) {
    return !block.heading.isEmpty() || !block.remark.isEmpty();
}

}  // namespace

Placement FigurePainter::draw(const Canvas& canvas, QRectF box, const Figure& figure) {
    canvas.painter().setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    if (figure.blocks.empty()) {
        drawReason(canvas, box, figure.note);
        return {};
    }
    drawNote(canvas, box, figure.note);
    if (figure.banner) drawBanner(canvas, box, *figure.banner);
    drawLegend(canvas, box, figure.legend);
    if (figure.colourBar) drawColourBar(canvas, box, *figure.colourBar);
    if (std::holds_alternative<Plot>(figure.blocks.front().content)) {
        return {.plots = drawPlots(canvas, box, figure)};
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
                                                const Figure& figure) {
    const Style& style = canvas.style();
    const Plot& last = std::get<Plot>(figure.blocks.back().content);
    const double line = canvas.lineHeight();
    const QRectF whole = box;
    if (!last.x.title.isEmpty()) box.setBottom(box.bottom() - line);
    if (!last.y.title.isEmpty()) box.setLeft(box.left() + line);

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
    }
    const QFont font = style.font(0.92);
    canvas.text({lastArea.left(), box.bottom(), lastArea.width(), line}, Qt::AlignHCenter,
                last.x.title, style.text, font);
    // A long title may use the height of the tick labels too.
    QRectF side(whole.left(), frames.front().area.top(), line, 0);
    side.setBottom(lastArea.bottom());
    if (Canvas::widthOf(last.y.title, font) > side.height()) side.setBottom(whole.bottom());
    canvas.upwardText(side, last.y.title, style.text, font);
    return frames;
}

}  // namespace tempera
