#include "window/annotations.h"

#include <QMouseEvent>
#include <QPainter>

namespace tempera {

Annotations::Annotations(QWidget* window) : QWidget(window) {
    setObjectName("annotations");
    window->installEventFilter(this);
    // Clicks go through the pointer, and so do the mouse's moves.
    connect(&following_, &QTimer::timeout, this, &Annotations::followPointer);
    following_.setInterval(16);
    hide();
}

void Annotations::toggle(Tool tool) {
    tool_ = tool == tool_ ? Tool::None : tool;
    refresh();
}

void Annotations::erase() {
    strokes_.clear();
    refresh();
}

void Annotations::refresh() {
    setGeometry(parentWidget()->rect());
    setAttribute(Qt::WA_TransparentForMouseEvents, tool_ < Tool::Pen);
    setCursor(tool_ == Tool::Blank ? Qt::BlankCursor : Qt::CrossCursor);
    tool_ == Tool::Pointer ? following_.start() : following_.stop();
    setVisible(tool_ != Tool::None || !strokes_.isEmpty());
    raise();
    update();
}

void Annotations::followPointer() {
    const QPoint now = mapFromGlobal(QCursor::pos());
    const int reach = height() / 20;
    const QRect around(-reach, -reach, 2 * reach, 2 * reach);
    if (now != pointer_)
        update(QRegion(around.translated(std::exchange(pointer_, now))) + around.translated(now));
}

bool Annotations::eventFilter(QObject* /*watched*/, QEvent* event) {
    // What the strokes were drawn on has moved.
    if (event->type() == QEvent::Resize) erase();
    return false;
}

void Annotations::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (tool_ == Tool::Blank) {
        painter.fillRect(rect(), Qt::black);
        return;
    }
    QColor ink(0xE5243B);
    const double unit = height() / 200.0;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokes_) painter.drawPolyline(stroke);
    if (tool_ != Tool::Pointer) return;
    ink.setAlpha(70);
    painter.setBrush(ink);
    painter.drawEllipse(QPointF(pointer_), 6 * unit, 6 * unit);
}

void Annotations::mousePressEvent(QMouseEvent* event) {
    if (tool_ == Tool::Pen) strokes_ << QPolygonF{event->position()};
    if (tool_ == Tool::Blank) toggle(Tool::Blank);
}

void Annotations::mouseMoveEvent(QMouseEvent* event) {
    if (tool_ != Tool::Pen || strokes_.isEmpty()) return;
    strokes_.back() << event->position();
    update();
}

}  // namespace tempera
