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
    QString title = sheet.titled ? sheet.figures[index].title : QString();
    const QString letters(index / 26 + 1, QChar('a' + index % 26));
    if (sheet.lettered) title = QString("(%1) %2").arg(letters, title);
    if (title.isEmpty()) return;
    const double height = std::round(1.7 * canvas.em());
    canvas.text({box.topLeft(), QSizeF(box.width(), height)}, Qt::AlignLeft, title,
                sheet.style.text, sheet.style.font(1.1, QFont::DemiBold));
    box.setTop(box.top() + height);
}

}  // namespace

QString Sheet::title() const {
    QStringList titles;
    for (const Figure& figure : figures) titles << withoutLevels(figure.title);
    return titles.join("; ") + " (" + seeds + ')';
}

QString Sheet::unmetChoices() const {
    QStringList unmet;
    for (const Figure& figure : figures) {
        if (!figure.unmet.isEmpty())
            unmet << "in " + withoutLevels(figure.title) + ", " + figure.unmet;
    }
    return unmet.join("; ");
}

void drawSheet(QPainter& painter, const Sheet& sheet, bool isVector) {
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
    FigurePainter figures;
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

QImage toImage(const Sheet& sheet, double dotsPerInch) {
    const double scale = dotsPerInch / Sheet::kUnitsPerInch;
    QImage image(pixelSize(sheet, dotsPerInch), QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    {
        QPainter painter(&image);
        painter.scale(scale, scale);
        drawSheet(painter, sheet, false);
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
