#include "widgets/examples_view.h"

#include <QPainter>

#include <cmath>
#include <numeric>

#include "figure/row_layout.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

constexpr int kExampleGap = 8;
constexpr int kWidestCaption = 110;

}  // namespace

QColor pixelColour(bool on) {
    static const ColourMap kShade({}, Style());
    return kShade(on ? 1 : 0);
}

QImage pictureOf(const std::function<float(int)>& greyOf, ImageShape shape) {
    static const ColourMap kShade({}, Style());
    QImage image(shape.columns, shape.rows, QImage::Format_RGB32);
    for (int pixel = 0; pixel < shape.pixels(); ++pixel)
        image.setPixel(pixel % shape.columns, pixel / shape.columns, kShade(greyOf(pixel)));
    return image;
}

ExamplesView::ExamplesView(const QString& name) {
    setAccessibleName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ExamplesView::display(const Examples& examples, const DataSummary& summary) {
    std::vector<int> first(std::min(kMostExamples, examples.size()));
    std::iota(first.begin(), first.end(), 0);
    // The first of a set that is sorted by class would all be alike.
    if (std::ranges::is_sorted(examples.labels) && !examples.labels.empty()) {
        std::map<int, int> seen;
        std::vector<std::pair<int, int>> turns;
        for (int row = 0; row < examples.size(); ++row) {
            if (const int turn = seen[examples.labels[row]]++; turn < kMostExamples)
                turns.emplace_back(turn, row);
        }
        std::ranges::sort(turns);
        for (std::size_t place = 0; place < first.size(); ++place)
            first[place] = turns[place].second;
    }
    examples_ = examples.chosen(first);
    data_ = summary;
    std::vector<float> levels;
    for (int row = 0; row < examples_.size(); ++row) {
        for (int unit = 0; unit < summary.shape.pixels(); ++unit)
            levels.push_back(examples_.pixels.value(row, unit));
    }
    mosaic_ = mosaicOfLevels(summary, std::move(levels));
    update();
}

QString ExamplesView::labelOf(int example) const {
    if (examples_.labels.empty()) return {};
    const int label = examples_.labels[example];
    return data_.labelNames.empty() ? QString::number(label) : qText(data_.labelNames[label]);
}

void ExamplesView::paintEvent(QPaintEvent* /*event*/) {
    if (examples_.size() == 0) return;
    QPainter painter(this);
    painter.setFont(screenStyle().font(11.0 / 12));
    painter.setPen(screenStyle().muted);
    if (mosaic_.texts.empty()) {
        data_.shape.rows > 1 ? paintPictures(painter) : paintRows(painter);
    } else {
        drawRows(Canvas(painter, screenStyle()), rect(), {{.content = mosaic_}});
    }
}

void ExamplesView::paintPictures(QPainter& painter) const {
    constexpr double kWantedSide = 60;
    const ImageShape shape = data_.shape;
    const QFontMetrics metrics = painter.fontMetrics();
    const int caption = examples_.labels.empty() ? 0 : metrics.height();
    // A whole factor keeps the pixels even.
    const double fitting =
        std::min<double>(kWantedSide, height() - caption) / std::max(shape.rows, shape.columns);
    const double scale = fitting >= 1 ? std::floor(fitting) : fitting;
    const QSize tile = QSize(shape.columns, shape.rows) * scale;
    const QSize cell = tile + QSize(kExampleGap, kExampleGap + caption);
    const int across = std::max(1, (width() + kExampleGap) / cell.width());
    const int down = std::max(1, (height() + kExampleGap) / cell.height());
    const int margin = (width() + kExampleGap - across * cell.width()) / 2;
    for (int example = 0; example < std::min(examples_.size(), across * down); ++example) {
        const QRect box(
            QPoint(margin + example % across * cell.width(), example / across * cell.height()),
            tile);
        painter.drawImage(
            box,
            pictureOf([&](int pixel) { return mosaic_.values[example * shape.pixels() + pixel]; },
                      shape));
        painter.drawText(QRect(box.left(), box.bottom() + 1, box.width(), caption), Qt::AlignCenter,
                         metrics.elidedText(labelOf(example), Qt::ElideRight, box.width()));
    }
}

void ExamplesView::paintRows(QPainter& painter) const {
    constexpr double kWidestCell = 30;
    const QFontMetrics metrics = painter.fontMetrics();
    const auto shortened = [&](const QString& text) {
        return metrics.elidedText(text, Qt::ElideRight, kWidestCaption);
    };
    const auto roomFor = [&](const QString& text) {
        return text.isEmpty() ? 0 : metrics.horizontalAdvance(shortened(text)) + kExampleGap;
    };
    int left = 0;
    for (int example = 0; example < examples_.size(); ++example)
        left = std::max(left, roomFor(labelOf(example)));
    const int features = data_.shape.columns;
    const double fitting = std::min(kWidestCell, 1.0 * (width() - left) / features);
    const double cell = fitting >= 4 ? std::floor(fitting) : fitting;
    const auto named =
        static_cast<int>(cell >= metrics.height() - 2 ? data_.featureNames.size() : 0);
    int top = 0;
    for (int feature = 0; feature < named; ++feature)
        top = std::max(top, roomFor(qText(data_.featureNames[feature])));
    painter.translate(left + std::floor((width() - left - cell * features) / 2), top);

    const int pitch = metrics.height() + 2;
    const int rows = std::min(examples_.size(), (height() - top) / pitch);
    const QRgb on = screenStyle().text.rgb();
    const QRgb off = screenStyle().grid.rgb();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, cell < 1);
    for (int example = 0; example < rows; ++example) {
        // Ink is on, as in the panels; in a picture it is light that is.
        QImage row(features, 1, QImage::Format_RGB32);
        for (int feature = 0; feature < features; ++feature)
            row.setPixel(feature, 0, examples_.pixels(example, feature) ? on : off);
        painter.drawImage(QRectF(0, example * pitch, cell * features, pitch - 2), row);
        painter.drawText(QRect(-left, example * pitch, left - kExampleGap / 2, pitch - 2),
                         Qt::AlignRight | Qt::AlignVCenter, shortened(labelOf(example)));
    }
    for (int feature = 1; cell >= kExampleGap && feature < features; ++feature)
        painter.fillRect(QRectF(feature * cell - 1, 0, 2, rows * pitch), screenStyle().background);
    painter.rotate(-90);
    for (int feature = 0; feature < named; ++feature) {
        painter.drawText(QRectF(kExampleGap / 2.0, feature * cell, top, cell), Qt::AlignVCenter,
                         shortened(qText(data_.featureNames[feature])));
    }
}

}  // namespace tempera
