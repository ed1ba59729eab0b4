#include "dialogs/sheet_preview.h"

#include "widgets/theme.h"

namespace tempera {

SheetPreview::SheetPreview() {
    setAccessibleName("Preview");
    setMinimumSize(320, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void SheetPreview::display(Sheet sheet, std::optional<double> dotsPerInch) {
    // Past this many pixels an image cannot be told from the vectors, and would be slow to make.
    constexpr double kMostPixels = 6e6;
    const QSizeF size = dotsPerInch ? QSizeF(pixelSize(sheet, *dotsPerInch)) : QSizeF();
    const bool asPixels = dotsPerInch && size.width() * size.height() <= kMostPixels;
    pixels_ = asPixels ? toImage(sheet, *dotsPerInch) : QImage();
    sheet_ = std::move(sheet);
    update();
}

void SheetPreview::displayProblem(const QString& problem) {
    sheet_.reset();
    problem_ = problem;
    update();
}

void SheetPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!sheet_) {
        painter.setPen(screenStyle().muted);
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         problem_);
        return;
    }
    QRect page({}, sheet_->size.scaled(size() - QSize(4, 4), Qt::KeepAspectRatio).toSize());
    page.moveCenter(rect().center());
    painter.fillRect(page.adjusted(-1, -1, 1, 1), palette().mid());
    if (!pixels_.isNull()) {
        painter.drawImage(page, pixels_.scaled(page.size() * devicePixelRatio(),
                                               Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        return;
    }
    painter.setClipRect(page);
    painter.translate(page.topLeft());
    const double scale = page.width() / sheet_->size.width();
    painter.scale(scale, scale);
    drawSheet(painter, *sheet_, true);
}

}  // namespace tempera
