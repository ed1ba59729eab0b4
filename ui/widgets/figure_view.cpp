#include "widgets/figure_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

#include "export/formats.h"
#include "figure/scale.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {

FigureView::FigureView() : band_(QRubberBand::Rectangle, this) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    band_.hide();
}

void FigureView::display(Figure figure) {
    // Many panels change far less often than the run does.
    if (!next_ && figure == figure_) return;
    next_ = std::move(figure);
    update();
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
    if (next_) figure_ = *std::exchange(next_, std::nullopt);
    QPainter painter(this);
    painter.fillRect(rect(), screenStyle().background);
    std::optional<Figure> scrolled;
    if (const int hidden = firstRow(); hidden > 0) {
        auto& rows = std::get<Table>(scrolled.emplace(figure_).blocks.front().content).rows;
        rows.erase(rows.begin(), rows.begin() + hidden);
    }
    cutTexts_.clear();
    placement_ = painter_.draw(Canvas(painter, screenStyle(), false, &cutTexts_), rect(),
                               scrolled ? *scrolled : figure_);
    if (drag_) {
        painter.setPen(QPen(screenStyle().text, 2));
        painter.drawEllipse(drag_->to, 0.8 * screenStyle().em(), 0.8 * screenStyle().em());
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
    ++timesPainted_;
}

int FigureView::firstRow() const {
    if (!isTable(figure_)) return 0;
    // Some rows always stay in view: fewer than fit even beside a long note.
    const double staying = std::max(1.0, height() / (1.25 * screenStyle().em()) - 6);
    const auto rows =
        static_cast<double>(std::get<Table>(figure_.blocks.front().content).rows.size());
    return static_cast<int>(std::max(0.0, std::min(scrolledRows_, std::ceil(rows - staying))));
}

Pointed FigureView::pointedAt(QPointF point) const {
    return pointAt(figure_, placement_, point);
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const Pointed pointed = pointedAt(event->position());
    if (pointed.handle) {
        const auto& field = std::get<Field>(figure_.blocks[*pointed.field].content);
        drag_ = {*pointed.handle, placement_.fields[*pointed.field], field.x, field.y,
                 event->position()};
    } else {
        pressedAt_ = event->pos();
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        drag_->to = event->position();
        update();
        return;
    }
    setCursor(pointedAt(event->position()).handle ? Qt::OpenHandCursor : Qt::ArrowCursor);
    if (pressedAt_ && pointedAt(*pressedAt_).plot) {
        const QPoint dragged = event->pos() - *pressedAt_;
        band_.setGeometry(QRect::span(*pressedAt_, event->pos()));
        band_.setVisible(dragged.manhattanLength() >= QApplication::startDragDistance());
        return;
    }
    const QString text = pointedAt(event->position()).text;
    QToolTip::showText(event->globalPosition().toPoint(), text.isEmpty() ? text : asToolTip(text),
                       this);
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    if (const std::optional<Drag> drag = std::exchange(drag_, std::nullopt)) {
        const QPointF shares = drag->frame.toShares(event->position());
        update();
        emit handleMoved(drag->handle,
                         {valueAlong(drag->x, shares.x()), valueAlong(drag->y, shares.y())});
    }
    if (!pressedAt_) return;
    const Pointed start = pointedAt(*std::exchange(pressedAt_, std::nullopt));
    if (band_.isVisible() && start.plot) {
        // A drag along one axis leaves the other as it is.
        constexpr int kThin = 8;
        const QRectF whole = placement_.plots[*start.plot].area;
        QRectF area = QRectF(band_.geometry()) & whole;
        if (area.height() < kThin)
            area.setRect(area.left(), whole.top(), area.width(), whole.height());
        if (area.width() < kThin)
            area.setRect(whole.left(), area.top(), whole.width(), area.height());
        emit zoomed(rangesOf(*start.plot, area), false);
    } else if (start.cell) {
        emit cellClicked(static_cast<int>(*start.cell));
    }
    band_.hide();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit zoomReset();
}

void FigureView::wheelEvent(QWheelEvent* event) {
    if (isTable(figure_)) {
        const double from = firstRow() + (scrolledRows_ - std::floor(scrolledRows_));
        scrolledRows_ = std::max(0.0, from - event->angleDelta().y() / 40.0);
        update();
        return;
    }
    const QPointF centre = event->position();
    const std::optional<int> block = pointedAt(centre).plot;
    if (!block) return;
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const QRectF area = placement_.plots[*block].area;
    const QRectF scaled(centre + (area.topLeft() - centre) * factor, area.size() * factor);
    emit zoomed(rangesOf(*block, scaled), true);
}

Settings FigureView::rangesOf(int block, const QRectF& area) const {
    const Plot& plot = std::get<Plot>(figure_.blocks[block].content);
    const QPointF from = placement_.plots[block].toShares(area.bottomLeft());
    const QPointF to = placement_.plots[block].toShares(area.topRight());
    Settings ranges;
    const auto add = [&](const std::string& name, const Axis& axis, double first, double second) {
        const double low = std::min(valueAlong(axis, first), valueAlong(axis, second));
        const double high = std::max(valueAlong(axis, first), valueAlong(axis, second));
        if (!axis.labelled || !std::isfinite(high - low) || high - low <= 1e-9 * std::abs(high))
            return;
        ranges.set(name + "_min", low);
        ranges.set(name + "_max", high);
    };
    add("x", plot.x, from.x(), to.x());
    add("y", plot.y, from.y(), to.y());
    return ranges;
}

}  // namespace tempera
