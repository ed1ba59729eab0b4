#include "teaching/paper.h"

#include <QAbstractTextDocumentLayout>

namespace tempera {

Paper::Paper(const QString& title, std::stop_token stop)
    : title_(title), stop_(std::move(stop)), pdf_(&buffer_) {
    constexpr double kMargin = 20 * Sheet::kUnitsPerInch / 25.4;
    style_.forExport = true;
    style_.fontPixels = 13;
    style_.text = Qt::black;
    style_.muted = QColor(0x555555);
    buffer_.open(QIODevice::WriteOnly);
    pdf_.setResolution(static_cast<int>(Sheet::kUnitsPerInch));
    pdf_.setPageSize(QPageSize(QPageSize::A4));
    pdf_.setPageMargins({});
    pdf_.setTitle(title);
    pdf_.setCreator("Tempera");
    painter_.begin(&pdf_);
    painter_.setRenderHint(QPainter::LosslessImageRendering);
    area_ =
        QRectF(0, 0, pdf_.width(), pdf_.height()).adjusted(kMargin, kMargin, -kMargin, -kMargin);
    top_ = area_.top();
}

void Paper::text(QTextDocument& document, const QColor& colour, double keep) {
    if (document.isEmpty()) return;
    document.setUseDesignMetrics(true);
    document.setTextWidth(width());
    const double height = document.size().height();
    makeRoom(height + keep);
    const bool isLong = height > area_.height();
    if (isLong) document.setPageSize(area_.size());
    for (int page = 0; page < (isLong ? document.pageCount() : 1); ++page) {
        if (page > 0) makeRoom(area_.height());
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, colour);
        context.clip = QRectF(0, page * area_.height(), width(), area_.height());
        painter_.save();
        painter_.translate(area_.left(), top_ - context.clip.top());
        painter_.setClipRect(context.clip);
        document.documentLayout()->draw(&painter_, context);
        painter_.restore();
        top_ += isLong ? area_.height() : height;
    }
    gap(0.5);
}

void Paper::words(const QString& plain, const QFont& font, const QColor& colour, double keep) {
    QTextDocument document;
    document.setDefaultFont(font);
    document.setDocumentMargin(0);
    document.setPlainText(plain);
    text(document, colour, keep);
}

void Paper::figures(const Sheet& sheet) {
    makeRoom(sheet.size.height());
    painter_.save();
    painter_.translate(area_.left(), top_);
    drawSheet(painter_, sheet, true, stop_);
    painter_.restore();
    top_ += sheet.size.height();
}

void Paper::ruledLines(int count) {
    const double pitch = 2.1 * style_.em();
    makeRoom(count * pitch);
    painter_.setPen(QPen(QColor(0xB0B0B0), 0.6));
    for (int line = 0; line < count; ++line) {
        top_ += pitch;
        painter_.drawLine(QPointF(area_.left(), top_), QPointF(area_.right(), top_));
    }
    gap(1);
}

QByteArray Paper::finish() {
    drawFooter();
    painter_.end();
    return buffer_.data();
}

void Paper::makeRoom(double height) {
    if (top_ + height <= area_.bottom() || top_ == area_.top()) return;
    drawFooter();
    pdf_.newPage();
    ++page_;
    top_ = area_.top();
}

void Paper::drawFooter() {
    const Canvas canvas(painter_, style_, true);
    const QRectF line(area_.left(), area_.bottom() + 1.5 * style_.em(), width(),
                      canvas.lineHeight());
    const QFont font = style_.font(0.8);
    canvas.text(line.adjusted(0, 0, -4 * style_.em(), 0), Qt::AlignLeft, title_, style_.muted,
                font);
    canvas.text(line, Qt::AlignRight, QString::number(page_), style_.muted, font);
}

}  // namespace tempera
