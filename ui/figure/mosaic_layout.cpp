#include "figure/mosaic_layout.h"

#include <algorithm>
#include <cmath>

#include "figure/legends.h"

namespace tempera {
namespace {

constexpr double kCaptionScale = 0.85;

int imageCount(const Mosaic& mosaic) {
    return static_cast<int>(mosaic.names.size());
}

// A small image may be all one colour, and then needs an edge to be seen against the page.
bool isOutlined(const Mosaic& mosaic) {
    return mosaic.pixels.width() < 16;
}

// One block at one zoom.
struct Fit {
    const Mosaic* mosaic = nullptr;
    QSizeF tile;
    QSizeF pitch;
    int columns = 0;
    int rows = 0;

    bool inStrips() const { return mosaic->strips > 1; }
    int rowsForAll() const {
        if (mosaic->flow == Mosaic::OneRow || columns == 0) return 1;
        return inStrips()
                   ? mosaic->strips
                   : (std::max({1, mosaic->wanted, imageCount(*mosaic)}) + columns - 1) / columns;
    }
    bool showsEnough() const {
        if (inStrips()) return columns >= mosaic->wanted && rows >= std::min(4, mosaic->strips);
        return columns * rows >= mosaic->wanted;
    }
};

class Stack {
public:
    Stack(const Canvas& canvas, const QRectF& box, const std::vector<Block>& blocks, double zoom)
        : box_(box),
          headingHeight_(canvas.lineHeight() + std::round(canvas.em() / 6)),
          spare_(box.height()) {
        if (box.height() / static_cast<double>(blocks.size()) < headingHeight_ + 2 * canvas.em()) {
            headingWidth_ = headingsWidth(canvas, box, blocks);
            headingHeight_ = 0;
            box_.setLeft(box.left() + headingWidth_ + canvas.em() / 2);
        }
        for (const Block& block : blocks) {
            fits_.push_back(fitOf(canvas, std::get<Mosaic>(block.content), zoom));
            spare_ -= headingHeight_;
        }
        while (dealRows()) continue;
    }

    bool showsEnough() const { return std::ranges::all_of(fits_, &Fit::showsEnough); }
    bool showsSome() const {
        return std::ranges::all_of(fits_,
                                   [](const Fit& fit) { return fit.columns * fit.rows > 0; });
    }

    // The gap in a row that is not full counts against it.
    double covered() const {
        double area = 0;
        for (const Fit& fit : fits_) {
            const double places = fit.columns * fit.rows;
            area += (1.2 * std::min(places, 1.0 * imageCount(*fit.mosaic)) - 0.2 * places) *
                    fit.pitch.width() * fit.pitch.height();
        }
        return area;
    }

    std::vector<PlacedMosaic> placed(const Canvas& canvas) const {
        const double air = std::min(canvas.em(), spare_ / static_cast<double>(fits_.size()));
        std::vector<PlacedMosaic> result;
        double top = box_.top();
        for (const Fit& fit : fits_) {
            PlacedMosaic& block = result.emplace_back();
            block.heading = {box_.left(), top, box_.width(), canvas.lineHeight()};
            block.beside = headingHeight_ == 0;
            if (block.beside) {
                block.heading = {box_.left() - headingWidth_ - canvas.em() / 2, top, headingWidth_,
                                 fit.tile.height()};
            }
            top += headingHeight_;
            const int strips = fit.mosaic->strips;
            const int length = imageCount(*fit.mosaic) / strips;
            const int shown = std::min(length, fit.columns * (fit.inStrips() ? 1 : fit.rows));
            const int first = fit.mosaic->flow == Mosaic::Film ? length - shown : 0;
            for (int strip = 0; strip < std::min(strips, fit.rows); ++strip) {
                for (int place = 0; place < shown; ++place) {
                    const int row = strip + place / fit.columns;
                    const QPointF corner(box_.left() + place % fit.columns * fit.pitch.width(),
                                         top + row * fit.pitch.height());
                    block.tiles.push_back(
                        {(first + place) * strips + strip, {canvas.snapped(corner), fit.tile}});
                }
            }
            top += fit.rows * fit.pitch.height() + air;
        }
        return result;
    }

private:
    // One more row for every block that can use it, or for none: arms are shown on equal terms.
    bool dealRows() {
        double needed = 0;
        for (const Fit& fit : fits_) needed += fit.rows < fit.rowsForAll() ? fit.pitch.height() : 0;
        if (needed == 0 || needed > spare_) return false;
        for (Fit& fit : fits_) fit.rows = std::min(fit.rows + 1, fit.rowsForAll());
        spare_ -= needed;
        return true;
    }

    Fit fitOf(const Canvas& canvas, const Mosaic& mosaic, double zoom) const {
        const QSizeF tile = QSizeF(mosaic.pixels) * zoom;
        const double gap = std::max(isOutlined(mosaic) ? 4.0 : 2.0,
                                    std::round(std::min(tile.width(), tile.height()) / 8));
        QSizeF pitch = tile + QSizeF(gap, gap);
        if (mosaic.captioned) {
            pitch = QSizeF(std::max(pitch.width(), 2.5 * canvas.em()),
                           pitch.height() + canvas.lineHeight());
        }
        const double slack = pitch.width() - tile.width();
        const auto columns = static_cast<int>((box_.width() + slack) / pitch.width());
        return {&mosaic, tile, pitch, columns};
    }

    QRectF box_;
    double headingHeight_;
    double headingWidth_ = 0;
    double spare_;
    std::vector<Fit> fits_;
};

}  // namespace

std::vector<PlacedMosaic> placeMosaics(const Canvas& canvas, const QRectF& box,
                                       const std::vector<Block>& blocks) {
    const QSize pixels = std::get<Mosaic>(blocks.front().content).pixels;
    const double side = std::max(pixels.width(), pixels.height());
    const double readable = 1.6 * canvas.em();
    // Of the sizes at which enough images are shown, the one that covers most, or nearly.
    double best = 0;
    double bestScore = std::numeric_limits<double>::lowest();
    for (int size = static_cast<int>(std::min(std::max(box.width(), box.height()),
                                              3 * std::min(box.width(), box.height())));
         size >= readable; size -= 1 + size / 60) {
        const Stack stack(canvas, box, blocks, size / side);
        const bool isLast = size - 1 < readable && best == 0 && stack.showsSome();
        const double score = std::max(1.0, stack.covered()) * std::pow(size, 0.45);
        if ((isLast || stack.showsEnough()) && score > bestScore)
            std::tie(best, bestScore) = std::pair(size, score);
    }
    double zoom = (best > 0 ? best : std::floor(readable)) / side;
    while (zoom * side > 4 && !Stack(canvas, box, blocks, zoom).showsSome()) zoom *= 0.9;
    return Stack(canvas, box, blocks, zoom).placed(canvas);
}

void drawMosaic(const Canvas& canvas, const Mosaic& mosaic, const std::vector<Tile>& tiles) {
    const Style& style = canvas.style();
    const ColourMap shade(mosaic.scale, style);
    const std::ptrdiff_t size = std::ptrdiff_t{mosaic.pixels.width()} * mosaic.pixels.height();
    const double hairline = canvas.em() / 12;
    for (const Tile& tile : tiles) {
        QImage image(mosaic.pixels, QImage::Format_RGB32);
        const auto values = mosaic.values.begin() + tile.image * size;
        std::transform(values, values + size, reinterpret_cast<QRgb*>(image.bits()),
                       std::cref(shade));
        if (isOutlined(mosaic)) {
            canvas.fill(tile.area.adjusted(-hairline, -hairline, hairline, hairline),
                        blend(style.grid, style.muted, 0.35));
        }
        // At a small zoom that is no whole number, some pixels would be twice as wide as others.
        if (const double zoom = tile.area.width() * canvas.resolution() / image.width();
            !canvas.isVector() && zoom > 1 && zoom < 4 && zoom != std::round(zoom))
            image = image.scaled(image.size() * std::ceil(zoom));
        canvas.crispImage(tile.area, image);
        if (mosaic.captioned) {
            const double width = std::max(tile.area.width(), 2.3 * canvas.em());
            canvas.text({tile.area.center().x() - width / 2, tile.area.bottom(), width,
                         canvas.lineHeight()},
                        Qt::AlignHCenter, mosaic.names[tile.image], style.muted,
                        style.font(kCaptionScale));
        }
    }
}

}  // namespace tempera
