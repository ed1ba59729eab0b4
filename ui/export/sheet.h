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
};

void drawSheet(QPainter& painter, const Sheet& sheet, bool isVector);

QImage toImage(const Sheet& sheet, double dotsPerInch);
QByteArray toPng(const QImage& image);  // Slow, and safe on any thread.

}  // namespace tempera
