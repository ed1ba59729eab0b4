#pragma once

#include <QRubberBand>
#include <QWidget>

#include "figure/pointing.h"
#include "settings/settings.h"

namespace tempera {

// Shows a figure, tells the values under the pointer, and turns the wheel and drags into zooms.
// On a table the wheel scrolls.
class FigureView : public QWidget {
    Q_OBJECT

public:
    FigureView();

    void display(Figure figure);
    const Figure& figure() const { return figure_; }
    const Placement& placement() const { return placement_; }
    int firstRow() const;  // In view, of a table.
    const QStringList& cutTexts() const { return cutTexts_; }
    int timesPainted() const { return timesPainted_; }

signals:
    void zoomed(const tempera::Settings& ranges, bool byWheel);  // x_min and the like.
    void zoomReset();
    void cellClicked(int value);
    void handleMoved(int handle, QPointF to);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Drag {
        int handle = 0;
        PlotFrame frame;
        Axis x;
        Axis y;
        QPointF to;
    };

    Pointed pointedAt(QPointF point) const;
    Settings rangesOf(int block, const QRectF& area) const;

    Figure figure_;
    std::optional<Figure> next_;  // Becomes figure_ when it is painted, to match placement_.
    Placement placement_;
    QStringList cutTexts_;
    FigurePainter painter_;
    QRubberBand band_;
    std::optional<QPoint> pressedAt_;
    std::optional<Drag> drag_;
    int timesPainted_ = 0;
    double scrolledRows_ = 0;  // Of a table.
};

}  // namespace tempera
