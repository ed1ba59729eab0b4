#include "dialogs/sheet_preview.h"

#include "widgets/theme.h"

namespace tempera {

SheetPreview::SheetPreview() {
    setAccessibleName("Preview");
    setMinimumSize(320, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void SheetPreview::display(Sheet sheet, std::optional<double> dotsPerInch) {
    sheet_ = std::move(sheet);
    dotsPerInch_ = dotsPerInch;
    redraw();
}

QRect SheetPreview::pageArea() const {
    if (!sheet_) return {};
    QRect page({}, sheet_->size.scaled(size() - QSize(4, 4), Qt::KeepAspectRatio).toSize());
    page.moveCenter(rect().center());
    return page;
}

void SheetPreview::redraw() {
    if (!sheet_) return;
    const QSize shown = pageArea().size() * devicePixelRatio();
    // Twice as large and then halved, so that thin lines keep their weight.
    const double sharp = 2 * shown.width() / sheet_->size.width() * Sheet::kUnitsPerInch;
    drawing_.replace(
        [sheet = *sheet_, shown,
         dpi = std::min(sharp, dotsPerInch_.value_or(sharp))](const std::stop_token& stop) {
            return toImage(sheet, dpi, stop)
                .scaled(shown, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        },
        [this](const QImage& image) {
            pixels_ = image;
            update();
        });
}

void SheetPreview::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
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
    painter.fillRect(pageArea().adjusted(-1, -1, 1, 1), palette().mid());
    painter.fillRect(pageArea(), sheet_->style.background);
    painter.drawImage(pageArea(), pixels_);
}

}  // namespace tempera
