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

    // For a file's metadata.
    QString seeds;
    QString settings;
    QString title() const;

    QString unmetChoices() const;
};

void drawSheet(QPainter& painter, const Sheet& sheet, bool isVector);

// Throws InputError if the image would be too large.
QSize pixelSize(const Sheet& sheet, double dotsPerInch);
QImage toImage(const Sheet& sheet, double dotsPerInch);
QByteArray toPng(const QImage& image);  // Slow, and safe on any thread.

}  // namespace tempera
