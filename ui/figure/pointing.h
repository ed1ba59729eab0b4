#pragma once

#include <optional>

#include "figure/figure_painter.h"

namespace tempera {

// What lies under the pointer in a figure that has been drawn.
struct Pointed {
    QString text;               // The values there, in words.
    std::optional<float> cell;  // The value of a raster's cell.
    std::optional<int> plot;    // The block, if the pointer is in a plot's data area.
    std::optional<int> field;   // Likewise.
    std::optional<int> handle;
};

Pointed pointAt(const Figure& figure, const Placement& placement, QPointF point);

}  // namespace tempera
