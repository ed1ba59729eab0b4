#pragma once

#include <QTimer>
#include <QWidget>

namespace tempera {

// What a speaker lays over the whole window: a pointer, strokes of a pen, or a blank screen.
class Annotations : public QWidget {
public:
    enum class Tool : std::uint8_t { None, Pointer, Pen, Blank };

    explicit Annotations(QWidget* window);

    Tool tool() const { return tool_; }
    void toggle(Tool tool);
    void erase();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    void followPointer();

    Tool tool_ = Tool::None;
    QList<QPolygonF> strokes_;
    QPoint pointer_;
    QTimer following_;
};

}  // namespace tempera
