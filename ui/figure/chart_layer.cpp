#include "figure/chart_layer.h"

#include <QCategoryAxis>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPicture>
#include <QThread>

#include <future>

#include "figure/markup.h"
#include "figure/scale.h"

namespace tempera {
namespace {

constexpr double kTickScale = 0.92;

// As many ticks as leave room between their labels.
std::vector<Tick> fittingTicks(const Canvas& canvas, const Axis& axis, double length, bool across) {
    if (!axis.labelled) return {};
    const double named = axis.namesCells && !across ? 1.25 : 2.0;
    const double least = across && axis.ticks.empty() ? 4.5 : named;
    const int limit = axis.ticks.empty() ? 10 : 20;
    const int most = std::clamp(static_cast<int>(length / (least * canvas.em())), 2,
                                axis.namesCells ? 200 : limit);
    std::vector<Tick> ticks = ticksFor(axis, most);
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, Canvas::widthOf(tick.label, canvas.style().font(kTickScale)));
    }
    if (const auto room = static_cast<int>(length / (widest + canvas.em()));
        across && room < most) {
        ticks = ticksFor(axis, room);
    }
    for (Tick& tick : ticks) tick.position = std::clamp(shareAlong(axis, tick.position), 0.0, 1.0);
    std::ranges::sort(ticks, {}, &Tick::position);
    return ticks;
}

}  // namespace

class TickedAxis {
public:
    TickedAxis(QChart& chart, Qt::Alignment side) : axis_(new QCategoryAxis(&chart)) {
        // Charts drops a tick that lies exactly on an end.
        axis_->setRange(-1e-6, 1 + 1e-6);
        axis_->setStartValue(-1);
        axis_->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis_->setTruncateLabels(false);
        chart.addAxis(axis_, side);
    }

    QCategoryAxis* get() const { return axis_; }

    // True if the chart must be laid out again.
    bool update(const std::vector<Tick>& ticks, const Style& style, bool grid, bool line) {
        const bool moves = ticks != ticks_ || axis_->labelsFont() != style.font(kTickScale);
        if (ticks != ticks_) {
            for (const QString& label : axis_->categoriesLabels()) axis_->remove(label);
            axis_->setStartValue(-1);
            // Charts reads its labels as HTML.
            for (const Tick& tick : ticks)
                axis_->append(plainText(tick.label).toHtmlEscaped(), tick.position);
            ticks_ = ticks;
        }
        const double hairline = style.em() / 12;
        axis_->setVisible(!ticks.empty());
        axis_->setLabelsFont(style.font(kTickScale));
        axis_->setLabelsBrush(style.muted);
        axis_->setGridLinePen(QPen(style.grid, hairline));
        axis_->setGridLineVisible(grid);
        axis_->setLinePen(QPen(blend(style.grid, style.muted, 0.5), hairline));
        axis_->setLineVisible(line);
        return moves;
    }

private:
    QCategoryAxis* axis_;
    std::vector<Tick> ticks_;
};

class ChartLayer::Chart {
public:
    Chart() : chart_(new QChart), x_(*chart_, Qt::AlignBottom), y_(*chart_, Qt::AlignLeft) {
        scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
        scene_.addItem(chart_);
        chart_->legend()->hide();
        chart_->setBackgroundVisible(false);
        chart_->setBackgroundRoundness(0);
        chart_->setMinimumSize(1, 1);
        chart_->layout()->setContentsMargins(0, 0, 0, 0);
    }

    PlotFrame draw(const Canvas& canvas, const QRectF& box, const Plot& plot) {
        const Style& style = canvas.style();
        const bool isCovered = plot.raster && !plot.raster->isHidden;
        const double labels = plot.x.labelled ? 2 * canvas.em() : 0;
        const std::vector<Tick> across =
            fittingTicks(canvas, plot.x, box.width() - 4 * canvas.em(), true);
        bool moves =
            x_.update(across, style, style.gridLines == GridLines::Both && !isCovered, true);
        // Charts leaves no room for the half of a label that overhangs an end of the axis.
        double overhang = 0;
        for (const Tick& tick : across) {
            overhang = std::max(overhang, Canvas::widthOf(tick.label, style.font(kTickScale)) / 2);
        }
        const int side = static_cast<int>(std::max(overhang, 1.2 * canvas.em())) + 1;
        const int top = plot.y.labelled ? static_cast<int>(canvas.em() / 2) : 0;
        if (const QMargins margins(0, top, side, 0); margins != chart_->margins()) {
            chart_->setMargins(margins);
            moves = true;
        }
        // At the left end it hides such a label, unless a y axis is there: so there is a blank one.
        const std::vector<Tick> blank{
            {0.5, QString(across.empty() ? 1 : across[0].label.size() / 2 + 1, QChar(0x2007))}};
        moves |= y_.update(
            plot.y.labelled ? fittingTicks(canvas, plot.y, box.height() - labels, false) : blank,
            style, plot.y.labelled && !isCovered && style.gridLines != GridLines::None,
            plot.y.labelled && style.gridLines == GridLines::None);
        setCurves(plot, style, box.width());
        if (moves || chart_->size() != box.size()) {
            chart_->resize(box.size());
            chart_->layout()->invalidate();
        }
        chart_->layout()->activate();

        const QRectF whole({}, box.size());
        scene_.render(&canvas.painter(), box, whole, Qt::IgnoreAspectRatio);
        return {chart_->plotArea().translated(box.topLeft())};
    }

private:
    void setCurves(const Plot& plot, const Style& style, double width) {
        // Charts strokes each segment alone, and round ends take several times as long.
        const Qt::PenCapStyle cap = style.forExport ? Qt::RoundCap : Qt::SquareCap;
        // On the screen, strokes that would lie on top of each other are not worth their time.
        const double columns = width / (2 * style.lineWidth);
        std::size_t used = 0;
        for (const Curve& curve : plot.curves) {
            if (curve.stroke != Curve::Solid) continue;
            for (const QPolygonF& piece : visiblePieces(plot, curve)) {
                if (used == series_.size()) addSeries();
                QLineSeries* series = series_[used++];
                series->setPen(QPen(style.colour(curve.ink), style.lineWidth, Qt::SolidLine, cap));
                series->replace(style.forExport ? piece : thinned(piece, columns));
            }
        }
        for (; used < series_.size(); ++used) series_[used]->replace(QList<QPointF>());
    }

    void addSeries() {
        QLineSeries* series = series_.emplace_back(new QLineSeries(chart_));
        chart_->addSeries(series);
        series->attachAxis(x_.get());
        series->attachAxis(y_.get());
    }

    QGraphicsScene scene_;
    QChart* chart_;
    TickedAxis x_;
    TickedAxis y_;
    std::vector<QLineSeries*> series_;
};

ChartLayer::ChartLayer(std::stop_token stop) : stop_(std::move(stop)) {}

ChartLayer::~ChartLayer() = default;

PlotFrame ChartLayer::draw(const Canvas& canvas, const QRectF& box, const Plot& plot) {
    if (QThread::currentThread() == qApp->thread()) {
        if (!chart_) chart_ = std::make_unique<Chart>();
        return chart_->draw(canvas, box, plot);
    }
    const auto record = std::make_shared<std::packaged_task<std::pair<QPicture, PlotFrame>()>>(
        [style = canvas.style(), box, plot] {
            std::pair<QPicture, PlotFrame> drawn;
            QPainter painter(&drawn.first);
            painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
            drawn.second = Chart().draw(Canvas(painter, style, true), box, plot);
            painter.end();
            return drawn;
        });
    auto recorded = record->get_future();
    QMetaObject::invokeMethod(qApp, [record] { (*record)(); }, Qt::QueuedConnection);
    while (recorded.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (stop_.stop_requested()) throw std::runtime_error("the drawing was cancelled");
    }
    const auto [picture, frame] = recorded.get();
    QPainter& painter = canvas.painter();
    painter.save();
    // A picture scales itself by the ratio of the two resolutions.
    painter.scale(1.0 * picture.logicalDpiX() / painter.device()->logicalDpiX(),
                  1.0 * picture.logicalDpiY() / painter.device()->logicalDpiY());
    painter.drawPicture(QPointF(), picture);
    painter.restore();
    return frame;
}

}  // namespace tempera
