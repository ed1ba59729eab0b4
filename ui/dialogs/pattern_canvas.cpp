#include "dialogs/pattern_canvas.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

#include "widgets/examples_view.h"
#include "widgets/theme.h"

namespace tempera {

PatternCanvas::PatternCanvas() {
    setAccessibleName("Pixels of the pattern");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(200, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PatternCanvas::display(const Pattern& pattern, ImageShape shape) {
    pixels_ = pattern.pixels;
    shape_ = shape;
    moveCursorTo(cursor_);
}

QRect PatternCanvas::boxOf(QPoint cell) const {
    const int side = std::min(width() / shape_.columns, height() / shape_.rows);
    const QPoint corner((width() - side * shape_.columns) / 2, (height() - side * shape_.rows) / 2);
    return {corner + cell * side, QSize(side, side)};
}

QPoint PatternCanvas::cellAt(QPoint place) const {
    const QRect first = boxOf({});
    const QPointF cells = QPointF(place - first.topLeft()) / first.width();
    return {qFloor(cells.x()), qFloor(cells.y())};
}

void PatternCanvas::moveCursorTo(QPoint cell) {
    cursor_ = {std::clamp(cell.x(), 0, shape_.columns - 1),
               std::clamp(cell.y(), 0, shape_.rows - 1)};
    setAccessibleDescription(QString("Row %1, column %2: %3")
                                 .arg(cursor_.y() + 1)
                                 .arg(cursor_.x() + 1)
                                 .arg(pixels_[pixelOf(cursor_)] ? "on" : "off"));
    update();
}

void PatternCanvas::paintEvent(QPaintEvent* /*event*/) {
    const Style& style = screenStyle();
    const double gap = boxOf({}).width() > 20 ? 1.5 : 0.5;
    const auto tileOf = [&](QPoint cell) {
        return QRectF(boxOf(cell)).adjusted(gap, gap, -gap, -gap);
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int pixel = 0; pixel < shape_.pixels(); ++pixel) {
        painter.setBrush(pixelColour(pixels_[pixel]));
        painter.drawRoundedRect(tileOf({pixel % shape_.columns, pixel / shape_.columns}), 2 * gap,
                                2 * gap);
    }
    if (!hasFocus() || !showsCursor_) return;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(style.background, 5));
    painter.drawRoundedRect(tileOf(cursor_).adjusted(1, 1, -1, -1), gap, gap);
    painter.setPen(QPen(palette().highlight(), 3));
    painter.drawRoundedRect(tileOf(cursor_), 2 * gap, 2 * gap);
}

void PatternCanvas::focusInEvent(QFocusEvent* event) {
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        showsCursor_ = true;
    update();
}

void PatternCanvas::mousePressEvent(QMouseEvent* event) {
    const QPoint cell = cellAt(event->pos());
    inStroke_ = holds(cell);
    showsCursor_ = false;
    if (!inStroke_) return;
    moveCursorTo(cell);
    ink_ = !pixels_[pixelOf(cell)];
    emit painted(pixelOf(cell), ink_, true);
}

void PatternCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!inStroke_) return;
    // A quick hand passes several cells between two events.
    const QPoint from = cursor_;
    const QPoint way = cellAt(event->pos()) - from;
    const int steps = std::max(std::abs(way.x()), std::abs(way.y()));
    for (int step = 1; step <= steps; ++step) {
        const QPoint cell = from + way * (1.0 * step / steps);
        moveCursorTo(cell);
        if (holds(cell)) emit painted(pixelOf(cell), ink_, false);
    }
}

void PatternCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    inStroke_ = false;
}

void PatternCanvas::keyPressEvent(QKeyEvent* event) {
    static const QMap<int, QPoint> kMoves{{Qt::Key_Left, {-1, 0}},
                                          {Qt::Key_Right, {1, 0}},
                                          {Qt::Key_Up, {0, -1}},
                                          {Qt::Key_Down, {0, 1}}};
    const bool wasOn = pixels_[pixelOf(cursor_)];
    if (kMoves.contains(event->key())) {
        moveCursorTo(cursor_ + kMoves[event->key()]);
        if (event->modifiers().testFlag(Qt::ShiftModifier) && pixels_[pixelOf(cursor_)] != wasOn)
            emit painted(pixelOf(cursor_), wasOn, true);
    } else if (event->key() == Qt::Key_Space) {
        emit painted(pixelOf(cursor_), !wasOn, true);
    } else {
        QWidget::keyPressEvent(event);
        return;
    }
    showsCursor_ = true;
}

}  // namespace tempera
