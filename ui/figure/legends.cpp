#include "figure/legends.h"

#include <QRegularExpression>

#include "figure/marks.h"
#include "figure/scale.h"
#include "figure/shapes.h"

namespace tempera {
namespace {

void drawSign(const Canvas& canvas, const QRectF& box, const LegendEntry& entry) {
    if (entry.sign == LegendEntry::Patch) {
        canvas.fill({box.left(), box.center().y() - box.width() / 2, box.width(), box.width()},
                    canvas.style().colour(entry.ink));
        return;
    }
    if (entry.sign == LegendEntry::Dot || entry.sign == LegendEntry::Ring) {
        const QColor colour = canvas.style().colour(entry.ink);
        canvas.painter().setPen(QPen(colour, canvas.em() / 9));
        canvas.painter().setBrush(entry.sign == LegendEntry::Dot ? QBrush(colour) : QBrush());
        canvas.painter().drawEllipse(box.center(), 0.4 * box.width(), 0.4 * box.width());
        canvas.painter().setBrush(Qt::NoBrush);
        return;
    }
    if (entry.sign == LegendEntry::Cross) {
        drawCross(canvas, box.center(), canvas.style().colour(entry.ink));
        return;
    }
    const bool dashed = entry.sign == LegendEntry::DashedLine;
    canvas.line({box.left(), box.center().y()}, {box.right(), box.center().y()},
                penFor(dashed ? Curve::Dashed : Curve::Solid, entry.ink, canvas.style()));
    if (entry.sign == LegendEntry::Line && entry.ink.role == Ink::Arm)
        canvas.marker(box.center(), entry.ink);
}

// Entry after entry, as words on a page. Returns the area up to the end of the last.
QRectF flowLegend(const Canvas& canvas, const QRectF& box, const std::vector<LegendEntry>& entries,
                  bool draws) {
    const QFont font = canvas.style().font(0.92);
    const double gap = 0.35 * canvas.em();
    const double lowest = box.top() + box.height() / 3;
    QPointF next = box.topLeft();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const LegendEntry& entry = entries[index];
        const bool compact = entry.sign == LegendEntry::Patch || entry.sign >= LegendEntry::Dot;
        const double sign = (compact ? 0.8 : 1.7) * canvas.em();
        const double label = std::min(Canvas::widthOf(entry.label, font), box.width() - sign - gap);
        if (next.x() + sign + gap + label > box.right() && index > 0) {
            next = {box.left(), next.y() + canvas.lineHeight()};
            if (next.y() > lowest) {
                canvas.text({next, QSizeF(box.width(), canvas.lineHeight())}, Qt::AlignLeft,
                            draws ? QString("and %1 more").arg(entries.size() - index) : QString(),
                            canvas.style().muted, font);
                break;
            }
        }
        if (draws) {
            drawSign(canvas, {next, QSizeF(sign, canvas.lineHeight())}, entry);
            canvas.text({next.x() + sign + gap, next.y(), label, canvas.lineHeight()},
                        Qt::AlignLeft, entry.label, canvas.style().text, font);
        }
        next.rx() += sign + gap + (entry.label.isEmpty() ? 0 : label + canvas.em());
    }
    return {box.topLeft(), next + QPointF(0, canvas.lineHeight())};
}

}  // namespace

void drawBanner(const Canvas& canvas, QRectF& box, const Banner& banner) {
    const Style& style = canvas.style();
    const QFont bold = style.font(1, QFont::DemiBold);
    const QFont font = style.font(0.9);
    const double pad = std::round(0.5 * canvas.em());
    const double words = Canvas::widthOf(banner.words, bold);
    QRectF reason = box.adjusted(words + 2.5 * pad, 0, -pad / 2, 0);
    const QStringList lines = Canvas::wrapped(banner.reason, font, reason.width());
    // Room for three lines keeps the plot still while the words change.
    const auto count = static_cast<double>(lines.size());
    const double height = std::max(style.forExport ? 1.0 : 3.0, count) * canvas.lineHeight() + 2;
    const QColor colour = style.colour(banner.ink);
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(blend(style.background, colour, 0.1));
    canvas.painter().drawRoundedRect(QRectF(box.topLeft(), QSizeF(box.width(), height)), pad, pad);
    canvas.painter().setBrush(Qt::NoBrush);
    canvas.text({box.left() + pad, box.top(), words, height}, Qt::AlignLeft, banner.words, colour,
                bold);
    reason.setTop(box.top() + (height - count * canvas.lineHeight()) / 2);
    canvas.lines(reason, Qt::AlignLeft, lines, style.text, font);
    box.setTop(box.top() + height + 2);
}

void drawLegend(const Canvas& canvas, QRectF& box, const std::vector<LegendEntry>& entries) {
    if (entries.empty()) return;
    const double air = std::round(canvas.em() / 4);
    if (canvas.style().legendPlace == LegendPlace::Below) {
        const double height = flowLegend(canvas, box, entries, false).height();
        flowLegend(canvas, box.translated(0, box.height() - height), entries, true);
        box.setBottom(box.bottom() - height - air);
    } else {
        box.setTop(flowLegend(canvas, box, entries, true).bottom() + air);
    }
}

QSizeF legendColumnSize(const Canvas& canvas, const std::vector<LegendEntry>& entries) {
    QSizeF size(0, static_cast<double>(entries.size()) * canvas.lineHeight());
    for (const LegendEntry& entry : entries)
        size.setWidth(
            std::max(size.width(), flowLegend(canvas, {0, 0, 1e4, 1e4}, {entry}, false).width()));
    return size;
}

void drawLegendColumn(const Canvas& canvas, QRectF box, const std::vector<LegendEntry>& entries) {
    QColor veil = canvas.style().background;
    veil.setAlphaF(0.8F);
    canvas.fill(box, veil);
    for (const LegendEntry& entry : entries)
        box.setTop(flowLegend(canvas, box, {entry}, true).bottom());
}

void drawColourBar(const Canvas& canvas, QRectF& box, const ColourScale& scale) {
    const Style& style = canvas.style();
    const QFont font = style.font(0.85);
    const QString high = numberText(scale.high);
    const QString low = numberText(scale.low);
    const double line = canvas.lineHeight();
    const double width = std::max(
        {Canvas::widthOf(high, font), Canvas::widthOf(low, font), 0.8 * canvas.em() + line});
    const QRectF column(box.right() - width, box.top() + line, width,
                        std::min(box.height() - 2 * line, 16 * canvas.em()));
    const QRectF bar(column.topLeft() + QPointF(0, line),
                     QSizeF(0.7 * canvas.em(), column.height() - 2 * line));

    constexpr int kSteps = 64;
    const ColourMap shade(scale, style);
    QImage ramp(1, kSteps, QImage::Format_RGB32);
    for (int step = 0; step < kSteps; ++step) {
        ramp.setPixel(
            0, step,
            shade(static_cast<float>(std::lerp(scale.high, scale.low, step / (kSteps - 1.0)))));
    }
    canvas.crispImage(bar, ramp);
    canvas.text({column.left(), column.top(), width, line}, Qt::AlignLeft, high, style.muted, font);
    canvas.text({column.left(), bar.bottom(), width, line}, Qt::AlignLeft, low, style.muted, font);
    canvas.upwardText({bar.right() + 1, bar.top(), line, bar.height()}, scale.title, style.muted,
                      font);
    box.setRight(column.left() - canvas.em() / 2);
}

void drawNote(const Canvas& canvas, QRectF& box, const QString& note) {
    const QFont font = canvas.style().font(0.85);
    const QStringList lines = Canvas::wrapped(note, font, box.width());
    box.setBottom(box.bottom() - static_cast<double>(lines.size()) * canvas.lineHeight());
    canvas.lines({box.bottomLeft(), box.size()}, Qt::AlignLeft, lines, canvas.style().muted, font);
}

double headingsWidth(const Canvas& canvas, const QRectF& box, const std::vector<Block>& blocks) {
    double widest = 0;
    for (const Block& block : blocks) {
        widest = std::max(
            widest, Canvas::widthOf(block.heading, canvas.style().font(0.95, QFont::DemiBold)));
    }
    return std::ceil(std::min(widest, 0.45 * box.width()));
}

void drawHeading(const Canvas& canvas, const QRectF& line, const Block& block) {
    const Style& style = canvas.style();
    const QFont bold = style.font(0.95, QFont::DemiBold);
    const double width = std::min(Canvas::widthOf(block.heading, bold), line.width());
    canvas.text({line.topLeft(), QSizeF(width, line.height())}, Qt::AlignLeft, block.heading,
                style.colour(block.ink), bold);
    const QRectF rest = line.adjusted(width + (width > 0 ? 0.6 * canvas.em() : 0), 0, 0, 0);
    // A remark gives up its last clauses before it becomes hard to read.
    static const QRegularExpression kLastClause("(, | · |^)[^,·]*(,\\d[^,·]*)*$");
    QString remark = block.remark;
    const QFont font = style.font(0.92);
    while (!remark.isEmpty() && 0.85 * Canvas::widthOf(remark, font) > rest.width())
        remark.truncate(std::max<qsizetype>(0, remark.indexOf(kLastClause)));
    canvas.text(rest, Qt::AlignLeft, remark, style.muted, font);
}

}  // namespace tempera
