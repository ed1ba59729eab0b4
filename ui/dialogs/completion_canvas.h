#pragma once

#include <QWidget>

#include "data/data_set.h"

namespace tempera {

// A picture of which parts may be unknown, to paint on with the pointer or the keys.
class CompletionCanvas : public QWidget {
    Q_OBJECT

public:
    enum class Brush : std::uint8_t { Erase, Ink, Ground };

    explicit CompletionCanvas(ImageShape shape);

    // From 0 to 1, or NaN where a pixel is unknown.
    const std::vector<float>& grey() const { return grey_; }
    void setGrey(std::vector<float> grey);
    void setBrush(Brush brush) { brush_ = brush; }

signals:
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF pictureBox() const;
    QPointF inPixels(QPointF place) const;
    void strokeTo(QPointF end);

    ImageShape shape_;
    std::vector<float> grey_;
    Brush brush_ = Brush::Erase;
    QPointF cursor_;  // In pixels of the picture.
    bool showsCursor_ = false;
};

}  // namespace tempera
