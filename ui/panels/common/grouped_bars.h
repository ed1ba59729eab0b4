#pragma once

#include <span>

#include "figure/figure.h"

namespace tempera {

struct BarSeries {
    QString name;
    Ink ink;
    std::span<const double> shares;
};

// A group of bars for each of the numbers 1, 2, 3 and so on, with a bar for each series.
Figure groupedBars(const QString& axisTitle, const std::vector<BarSeries>& series);

}  // namespace tempera
