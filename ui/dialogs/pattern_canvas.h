#pragma once

#include <QWidget>

#include "data/patterns.h"

namespace tempera {

// One pattern, large, to draw on with the pointer or the keys. It changes nothing itself.
class PatternCanvas : public QWidget {
    Q_OBJECT

public:
    PatternCanvas();

    void display(const Pattern& pattern, ImageShape shape);
    QRect boxOf(QPoint cell) const;

signals:
    // A stroke is undone as a whole.
    void painted(int pixel, bool on, bool startsStroke);

protected:
    void paintEvent(QPaintEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPoint cellAt(QPoint place) const;
    bool holds(QPoint cell) const {
        return QRect(0, 0, shape_.columns, shape_.rows).contains(cell);
    }
    int pixelOf(QPoint cell) const { return cell.y() * shape_.columns + cell.x(); }
    void moveCursorTo(QPoint cell);

    std::vector<bool> pixels_{false};
    ImageShape shape_;
    QPoint cursor_;
    bool ink_ = true;
    bool inStroke_ = false;
    bool showsCursor_ = false;
};

}  // namespace tempera
