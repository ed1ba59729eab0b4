#include "figure/figure_painter.h"

#include "figure/keys.h"
#include "figure/marks.h"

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
    drawLegend(canvas, box, figure.legend);
    if (figure.colourBar) drawColourBar(canvas, box, *figure.colourBar);
    if (std::holds_alternative<Plot>(figure.blocks.front().content)) {
        return {.plots = drawPlots(canvas, box, figure)};
    }
    box.adjust(1, 0, -1, 0);
    Placement placement{.mosaics = placeMosaics(canvas, box, figure.blocks)};
    for (std::size_t index = 0; index < figure.blocks.size(); ++index) {
        const Block& block = figure.blocks[index];
        drawHeading(canvas, placement.mosaics[index].heading, block);
        drawMosaic(canvas, std::get<Mosaic>(block.content), placement.mosaics[index].tiles);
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
    const double tickLabels = figure.blocks.size() > 1 ? canvas.em() + 4 : 0;
    const double each = (box.height() - tickLabels) / static_cast<double>(figure.blocks.size());
    const auto headingOf = [&](std::size_t index) {
        const bool shown = hasHeading(figure.blocks[index]) && each > line + 2;
        return QRectF(whole.left(), std::round(box.top() + static_cast<double>(index) * each),
                      whole.width(), shown ? line : 0);
    };
    std::vector<PlotFrame> frames(figure.blocks.size());
    QRectF lastBox = box;
    lastBox.setTop(headingOf(frames.size() - 1).bottom());
    frames.back() = chart_.draw(canvas, QRectF(lastBox.toRect()), last);
    const QRectF& lastArea = frames.back().area;

    for (std::size_t index = 0; index < frames.size(); ++index) {
        QRectF heading = headingOf(index);
        if (frames.size() > 1) heading.setLeft(lastArea.left());
        frames[index].area = lastArea.translated(0, heading.bottom() - lastBox.top());
        if (heading.height() > 0) drawHeading(canvas, heading, figure.blocks[index]);
        drawMarks(canvas, frames[index], std::get<Plot>(figure.blocks[index].content));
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
