#include "figure/crowded_traces.h"

namespace tempera {
namespace {

// The rows that a trace covers in each column of pixels; none where top is below bottom.
struct Coverage {
    QRgb colour = 0;
    std::vector<int> top;
    std::vector<int> bottom;
};

Coverage coverageOf(const Plot& plot, const Curve& curve, QSize size, QRgb colour) {
    Coverage coverage{colour, std::vector(size.width(), size.height()),
                      std::vector(size.width(), -1)};
    const auto pixel = [](double place, int pixels) {
        return std::clamp(static_cast<int>(place), 0, pixels - 1);
    };
    for (QPolygonF& piece : visiblePieces(plot, curve)) {
        for (QPointF& point : piece)
            point = {point.x() * size.width(), (1 - point.y()) * size.height()};
        for (qsizetype end = 1; end < piece.size(); ++end) {
            const auto [from, to] = std::minmax({piece[end - 1], piece[end]},
                                                [](QPointF a, QPointF b) { return a.x() < b.x(); });
            const int last = pixel(to.x(), size.width());
            double entry = from.y();
            for (int x = pixel(from.x(), size.width()); x <= last; ++x) {
                const double exit = x == last ? to.y()
                                              : std::lerp(from.y(), to.y(),
                                                          (x + 1 - from.x()) / (to.x() - from.x()));
                coverage.top[x] =
                    std::min(coverage.top[x], pixel(std::min(entry, exit), size.height()));
                coverage.bottom[x] =
                    std::max(coverage.bottom[x], pixel(std::max(entry, exit), size.height()));
                entry = exit;
            }
        }
    }
    return coverage;
}

// Each row is the one above it, but for the columns in which a run starts or ends.
QImage imageOf(const std::vector<Coverage>& traces, QSize size) {
    std::vector<std::vector<int>> changes(size.height() + 1);
    for (const Coverage& trace : traces) {
        for (int x = 0; x < size.width(); ++x) {
            changes[trace.top[x]].push_back(x);
            changes[trace.bottom[x] + 1].push_back(x);
        }
    }
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    std::vector<QRgb> row(size.width());
    for (int y = 0; y < size.height(); ++y) {
        for (const int x : changes[y]) {
            row[x] = 0;
            for (const Coverage& trace : traces) {
                if (trace.top[x] <= y && y <= trace.bottom[x]) row[x] = trace.colour;
            }
        }
        std::ranges::copy(row, reinterpret_cast<QRgb*>(image.scanLine(y)));
    }
    return image;
}

}  // namespace

bool isCrowdedTrace(const Canvas& canvas, const Curve& curve) {
    constexpr std::size_t kCrowded = 1200;
    return curve.stroke == Curve::Dense && curve.points.size() >= kCrowded &&
           !canvas.style().forExport;
}

void drawCrowdedTraces(const Canvas& canvas, const PlotFrame& frame, const Plot& plot) {
    const QSize size = (frame.area.size() * canvas.resolution()).toSize();
    std::vector<Coverage> traces;
    for (const Curve& curve : plot.curves) {
        if (isCrowdedTrace(canvas, curve) && !size.isEmpty())
            traces.push_back(coverageOf(plot, curve, size, canvas.style().colour(curve.ink).rgb()));
    }
    if (traces.empty()) return;
    QImage image = imageOf(traces, size);
    image.setDevicePixelRatio(canvas.resolution());
    canvas.painter().drawImage(canvas.snapped(frame.area.topLeft()), image);
}

}  // namespace tempera
