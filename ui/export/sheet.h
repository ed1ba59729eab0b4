#pragma once

#include <QImage>

#include <vector>

#include "figure/figure_painter.h"

namespace tempera {

// Figures in a grid, ready to be drawn. Its unit is a 96th of an inch.
struct Sheet {
    static constexpr double kUnitsPerInch = 96;

    std::vector<Figure> figures;
    int columns = 1;
    bool titled = true;
    bool lettered = false;
    QString footer;
    QSizeF size;
    Style style = Style::light();

    QString titleOf(int panel) const;  // As it is drawn.
    QString caption;                   // The remarks that are not drawn, a line for each panel.

    // For a file's metadata.
    QString seeds;
    QString settings;
    QString title() const;

    // Choices that could not be followed, and text that cannot be drawn.
    QString warnings() const;
};

QString letterOfPanel(int index);

// Off the GUI thread, drawing needs that thread's event loop, and throws once it is told to stop.
void drawSheet(QPainter& painter, const Sheet& sheet, bool isVector, const std::stop_token& stop);

// Throws InputError if the image would be too large.
QSize pixelSize(const Sheet& sheet, double dotsPerInch);
QImage toImage(const Sheet& sheet, double dotsPerInch, const std::stop_token& stop = {});
QByteArray toPng(const QImage& image);

}  // namespace tempera
