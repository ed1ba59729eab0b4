#include "dialogs/completion_canvas.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

#include "widgets/theme.h"

namespace tempera {

CompletionCanvas::CompletionCanvas(ImageShape shape)
    : shape_(shape), grey_(shape.pixels(), NAN), cursor_(0.5, 0.5) {
    setAccessibleName("The picture");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(240, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CompletionCanvas::setGrey(std::vector<float> grey) {
    grey_ = std::move(grey);
    update();
    emit changed();
}

QRectF CompletionCanvas::pictureBox() const {
    QRectF box({}, QSizeF(shape_.columns, shape_.rows).scaled(size(), Qt::KeepAspectRatio));
    box.moveCenter(QRectF(rect()).center());
    return box;
}

QPointF CompletionCanvas::inPixels(QPointF place) const {
    return (place - pictureBox().topLeft()) * shape_.columns / pictureBox().width();
}

void CompletionCanvas::strokeTo(QPointF end) {
    const double radius = std::max(0.5, shape_.columns * (brush_ == Brush::Ink ? 0.045 : 0.1));
    const float level = brush_ == Brush::Erase ? NAN : static_cast<float>(brush_ == Brush::Ink);
    const QPointF way = end - cursor_;
    std::vector<float> grey = grey_;
    for (int pixel = 0; pixel < shape_.pixels(); ++pixel) {
        const auto [row, column] = std::div(pixel, shape_.columns);
        const QPointF offset = QPointF(column + 0.5, row + 0.5) - cursor_;
        const double along =
            way.isNull()
                ? 0
                : std::clamp(QPointF::dotProduct(offset, way) / QPointF::dotProduct(way, way), 0.0,
                             1.0);
        const QPointF miss = offset - along * way;
        if (std::max(std::abs(miss.x()), std::abs(miss.y())) <= 0.5 ||
            std::hypot(miss.x(), miss.y()) <= radius)
            grey[pixel] = level;
    }
    cursor_ = end;
    setGrey(std::move(grey));
}

void CompletionCanvas::paintEvent(QPaintEvent* /*event*/) {
    const Style& style = screenStyle();
    const ColourMap shade({}, style);
    const QRgb unknown = blend(palette().highlight().color(), style.background, 0.55).rgb();
    QImage image(shape_.columns, shape_.rows, QImage::Format_RGB32);
    for (int pixel = 0; const float level : grey_) {
        image.setPixel(pixel % shape_.columns, pixel / shape_.columns,
                       std::isnan(level) ? unknown : shade(level));
        ++pixel;
    }
    QPainter painter(this);
    const QRectF box = pictureBox();
    painter.drawImage(box, image);
    if (!hasFocus() || !showsCursor_) return;
    const double side = box.width() / shape_.columns;
    painter.setPen(QPen(style.colour({Ink::Warning}), 2));
    painter.drawRect(
        QRectF(box.topLeft() + side * (cursor_ - QPointF(0.5, 0.5)), QSizeF(side, side)));
}

void CompletionCanvas::mousePressEvent(QMouseEvent* event) {
    showsCursor_ = false;
    cursor_ = inPixels(event->position());
    strokeTo(cursor_);
}

void CompletionCanvas::mouseMoveEvent(QMouseEvent* event) {
    strokeTo(inPixels(event->position()));
}

void CompletionCanvas::keyPressEvent(QKeyEvent* event) {
    static const QMap<int, QPoint> kMoves{{Qt::Key_Left, {-1, 0}},
                                          {Qt::Key_Right, {1, 0}},
                                          {Qt::Key_Up, {0, -1}},
                                          {Qt::Key_Down, {0, 1}},
                                          {Qt::Key_Space, {}}};
    if (!kMoves.contains(event->key())) {
        QWidget::keyPressEvent(event);
        return;
    }
    const QPoint cell = QPoint(qFloor(cursor_.x()), qFloor(cursor_.y())) + kMoves[event->key()];
    cursor_ = QPointF(std::clamp(cell.x(), 0, shape_.columns - 1) + 0.5,
                      std::clamp(cell.y(), 0, shape_.rows - 1) + 0.5);
    showsCursor_ = true;
    if (event->key() == Qt::Key_Space || event->modifiers().testFlag(Qt::ShiftModifier))
        strokeTo(cursor_);
    update();
}

}  // namespace tempera
