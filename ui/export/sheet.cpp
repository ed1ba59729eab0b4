#include "export/sheet.h"

#include <QBuffer>

#include <cmath>

#include "export/layout_keys.h"
#include "figure/legends.h"
#include "figure/markup.h"
#include "system/input_error.h"

namespace tempera {
namespace {

void drawTitle(const Canvas& canvas, QRectF& box, const Sheet& sheet, int index) {
    const QString title = sheet.titleOf(index);
    if (title.isEmpty()) return;
    const QFont font = sheet.style.font(1.05, QFont::DemiBold);
    const double height = std::round(canvas.heightOf(title, font) + 0.3 * canvas.em());
    canvas.text({box.topLeft(), QSizeF(box.width(), height)}, Qt::AlignLeft, title,
                sheet.style.text, font);
    box.setTop(box.top() + height);
}

// All that may hold what a user has typed.
QStringList wordsOf(const Figure& figure) {
    QStringList words{figure.title};
    for (const LegendEntry& entry : figure.legend) words << entry.label;
    for (const Block& block : figure.blocks) {
        words << block.heading;
        if (const auto* plot = std::get_if<Plot>(&block.content)) {
            for (const Axis* axis : {&plot->x, &plot->y}) {
                words << axis->title;
                for (const Tick& tick : axis->ticks) words << tick.label;
            }
        } else if (const auto* mosaic = std::get_if<Mosaic>(&block.content)) {
            std::ranges::copy(mosaic->columnNames, std::back_inserter(words));
        } else if (const auto* table = std::get_if<Table>(&block.content)) {
            for (const Table::Cell& cell : table->header) words << cell.text;
            for (const auto& row : table->rows) {
                for (const Table::Cell& cell : row) words << cell.text;
            }
        }
    }
    return words;
}

}  // namespace

QString letterOfPanel(int index) {
    return QString(QChar('a' + index % 26)).repeated(index / 26 + 1);
}

QString Sheet::titleOf(int panel) const {
    const QString own = titled ? figures[panel].title : QString();
    return lettered ? '(' + letterOfPanel(panel) + ") " + own : own;
}

QString Sheet::title() const {
    QStringList titles;
    for (const Figure& figure : figures) titles << plainText(figure.title);
    return titles.join("; ") + " (" + seeds + ')';
}

QString Sheet::warnings() const {
    QStringList unmet;
    for (const Figure& figure : figures) {
        QStringList undrawable = undrawableIn(wordsOf(figure).join(' '), style.font());
        undrawable.removeDuplicates();
        if (!undrawable.isEmpty())
            unmet << "in " + plainText(figure.title) +
                         ", this cannot be drawn: " + undrawable.mid(0, 8).join(' ');
        if (!figure.unmet.isEmpty()) unmet << "in " + plainText(figure.title) + ", " + figure.unmet;
    }
    return unmet.join("; ");
}

void drawSheet(QPainter& painter, const Sheet& sheet, bool isVector, const std::stop_token& stop) {
    const Canvas canvas(painter, sheet.style, isVector);
    QRectF page({}, sheet.size);
    canvas.fill(page.adjusted(0, 0, 1, 1), sheet.style.background);
    const double margin = std::round(canvas.em() / 2);
    page.adjust(margin, margin, -margin, -margin);
    drawNote(canvas, page, sheet.footer);

    const auto count = static_cast<int>(sheet.figures.size());
    const int columns = std::clamp(sheet.columns, 1, std::max(1, count));
    const int rows = (count + columns - 1) / columns;
    const double gap = 3 * margin;
    const QSizeF pitch((page.width() + gap) / columns, (page.height() + gap) / rows);
    FigurePainter figures(stop);
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        QRectF box(page.topLeft() + QPointF(index % columns * pitch.width(), row * pitch.height()),
                   pitch - QSizeF(gap, gap));
        box = box.toRect();
        drawTitle(canvas, box, sheet, index);
        figures.draw(canvas, box, sheet.figures[index]);
    }
}

QSize pixelSize(const Sheet& sheet, double dotsPerInch) {
    const QSizeF size = sheet.size * dotsPerInch / Sheet::kUnitsPerInch;
    if (std::max(size.width(), size.height()) > 32'000 || size.width() * size.height() > 400e6) {
        refuseSetting(
            kLayoutDpi,
            "an image of {:.0f} x {:.0f} pixels is too large: the limits are 32,000 a side and "
            "400 million in all. Lower dpi, or use PDF or SVG",
            size.width(), size.height());
    }
    return size.toSize().expandedTo({1, 1});
}

QImage toImage(const Sheet& sheet, double dotsPerInch, const std::stop_token& stop) {
    const double scale = dotsPerInch / Sheet::kUnitsPerInch;
    QImage image(pixelSize(sheet, dotsPerInch), QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    {
        QPainter painter(&image);
        painter.scale(scale, scale);
        drawSheet(painter, sheet, false, stop);
    }
    const int dotsPerMetre = qRound(dotsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.setText("Title", sheet.title());
    image.setText("Description", sheet.settings);
    image.setText("Software", "Tempera");
    return image;
}

QByteArray toPng(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!image.save(&buffer, "PNG")) throw std::runtime_error("cannot encode the image as PNG");
    return buffer.data();
}

}  // namespace tempera
