#include "figure/row_layout.h"

#include <algorithm>
#include <cmath>

#include "figure/legends.h"

namespace tempera {
namespace {

constexpr double kNameScale = 0.82;

double widestName(const Canvas& canvas, const std::vector<QString>& names) {
    double widest = 0;
    for (const QString& name : names)
        widest = std::max(widest, Canvas::widthOf(name, canvas.style().font(kNameScale)));
    return widest;
}

// Level where they fit, or else upright, or else not at all. Takes their room from the box.
void drawColumnNames(const Canvas& canvas, QRectF& box, const std::vector<QString>& names) {
    const double pitch = box.width() / static_cast<double>(names.size());
    if (names.empty() || pitch < 0.8 * canvas.em()) return;
    const QFont font = canvas.style().font(kNameScale);
    const double widest = widestName(canvas, names);
    const bool level = widest < 0.95 * pitch;
    const double height = level ? canvas.lineHeight() : std::min(widest, 0.3 * box.height());
    QRectF place(box.topLeft(), QSizeF(pitch, height));
    for (QString name : names) {
        if (level) {
            canvas.text(place, Qt::AlignHCenter, name, canvas.style().text, font);
        } else {
            // A name that would have to shrink out of sight loses its end; pointing gives it all.
            name = QFontMetricsF(font).elidedText(name, Qt::ElideRight, 1.25 * height);
            const double length = std::min(height, Canvas::widthOf(name, font));
            canvas.upwardText(place.adjusted(0, height - length, 0, 0), name, canvas.style().text,
                              font);
        }
        place.translate(pitch, 0);
    }
    box.setTop(std::ceil(place.bottom()) + 2);
}

// The images that get one of so many rows. A film keeps the newest of each strip together.
std::vector<int> imagesInRows(const Mosaic& mosaic, int rows) {
    const int length = static_cast<int>(mosaic.names.size()) / mosaic.strips;
    const int strips = std::clamp(rows / 4, 1, mosaic.strips);
    const int shown = std::min(length, std::max(1, rows / strips));
    const int first = mosaic.flow == Mosaic::Film ? length - shown : 0;
    std::vector<int> images;
    for (int strip = 0; strip < strips; ++strip) {
        for (int place = first; place < first + shown; ++place)
            images.push_back(place * mosaic.strips + strip);
    }
    return images;
}

// A word is cut at its end. A number that was cut would be another, so it loses digits instead.
QString textWithin(double width, const QFont& font, QString text, double number) {
    const QFontMetricsF metrics(font);
    if (std::isnan(number)) return metrics.elidedText(text, Qt::ElideRight, width);
    for (int digits = 3; metrics.horizontalAdvance(text) > width; --digits) {
        if (digits == 0) return "…";
        text = QString::number(number, 'g', digits).replace("e+0", "e").replace("e-0", "e-");
    }
    return text;
}

void writeCells(const Canvas& canvas, const Mosaic& mosaic, const std::vector<Tile>& rows,
                const QImage& shades) {
    const QFont font = canvas.style().font(kNameScale);
    const int columns = mosaic.pixels.width();
    const QSizeF size(rows[0].area.width() / columns, rows[0].area.height());
    const bool areLetters = mosaic.columnNames.empty();
    if (size.height() < 0.9 * canvas.em() ||
        size.width() < Canvas::widthOf(areLetters ? "M" : "0.00", font))
        return;
    for (int column = 0; column < columns; ++column) {
        // A cell with no text would pass for a missing value.
        const auto shortened = [&](const Tile& row) {
            const std::size_t cell = std::size_t{1} * row.image * columns + column;
            return areLetters ? mosaic.texts[cell]
                              : textWithin(size.width() - 1, font, mosaic.texts[cell],
                                           mosaic.numbers[cell]);
        };
        for (int place = 0; const Tile& row : rows) {
            const QRectF cell(row.area.topLeft() + QPointF(column * size.width(), 0), size);
            canvas.text(cell.adjusted(-2, 0, 2, 0), Qt::AlignHCenter, shortened(row),
                        qGray(shades.pixel(column, place++)) > 140 ? Qt::black : Qt::white, font);
        }
    }
}

void drawCells(const Canvas& canvas, const Block& block, const std::vector<Tile>& rows) {
    const Style& style = canvas.style();
    const auto& mosaic = std::get<Mosaic>(block.content);
    const int columns = mosaic.pixels.width();
    const ColourMap shade(mosaic.scale, style);
    const QColor on =
        block.ink.role == Ink::Text ? blend(style.text, style.grid, 0.25) : style.colour(block.ink);
    QImage image(columns, static_cast<int>(rows.size()), QImage::Format_RGB32);
    for (int row = 0; row < image.height(); ++row) {
        for (int column = 0; column < columns; ++column) {
            const float value = mosaic.values[std::size_t{1} * rows[row].image * columns + column];
            image.setPixel(column, row,
                           mosaic.scale.map == ColourScale::Grey
                               ? blend(style.grid, on, value).rgb()
                               : shade(value));
        }
    }
    const QRectF all = rows.front().area | rows.back().area;
    canvas.crispImage(all, image);

    const double seam = canvas.em() / 12;
    for (std::size_t row = 1; row < rows.size() && rows[0].area.height() >= 4 * seam; ++row) {
        const bool newStrip = rows[row].image < rows[row - 1].image;
        canvas.fill({all.left(), rows[row].area.top(), all.width(), (newStrip ? 3 : 1) * seam},
                    style.background);
    }
    const double pitch = all.width() / columns;
    for (int column = 1; column < columns && pitch >= 5 * seam; ++column)
        canvas.fill({all.left() + column * pitch, all.top(), seam, all.height()}, style.background);
    if (!mosaic.texts.empty()) writeCells(canvas, mosaic, rows, image);
}

}  // namespace

std::vector<PlacedMosaic> drawRows(const Canvas& canvas, QRectF box,
                                   const std::vector<Block>& blocks) {
    const auto& last = std::get<Mosaic>(blocks.back().content);
    const double margin = last.captioned ? widestName(canvas, last.names) + canvas.em() / 2 : 0;
    box.setLeft(std::ceil(box.left() + margin));
    box.setWidth(std::min(box.width(), 5 * canvas.em() * last.pixels.width()));
    drawColumnNames(canvas, box, last.columnNames);

    const double each = box.height() / static_cast<double>(blocks.size());
    const double room = std::max(1.0, each - canvas.lineHeight() - 2);
    std::vector<PlacedMosaic> placed;
    for (const Block& block : blocks) {
        const auto& mosaic = std::get<Mosaic>(block.content);
        const auto count = static_cast<double>(std::max<std::size_t>(1, mosaic.names.size()));
        const double usual = (mosaic.texts.empty() ? 0.6 : 1.2) * canvas.em();
        const double least = mosaic.captioned ? 1 : usual;
        const double height = std::floor(std::clamp(room / count, least, 1.6 * canvas.em()));
        PlacedMosaic& rows = placed.emplace_back();
        rows.heading = {box.topLeft(), QSizeF(box.width(), canvas.lineHeight())};
        drawHeading(canvas, rows.heading, block);
        QRectF area(canvas.snapped(rows.heading.bottomLeft()), QSizeF(box.width(), height));
        for (const int image : imagesInRows(mosaic, static_cast<int>(room / height))) {
            rows.tiles.push_back({image, area});
            const auto stride = static_cast<int>(std::ceil(0.9 * canvas.em() / height));
            if (mosaic.captioned && image % stride == 0) {
                canvas.text({box.left() - margin, area.top(), margin - canvas.em() / 3, height},
                            Qt::AlignRight, mosaic.names[image], canvas.style().muted,
                            canvas.style().font(kNameScale));
            }
            area.translate(0, height);
        }
        if (!rows.tiles.empty()) drawCells(canvas, block, rows.tiles);
        box.setTop(box.top() + each);
    }
    return placed;
}

}  // namespace tempera
