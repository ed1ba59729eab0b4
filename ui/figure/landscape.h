#pragma once

#include <QImage>

#include "figure/style.h"

namespace tempera {

// A field's probabilities as a smooth surface through their logarithms, with a contour at each
// power of ten. The image covers the field's axes.
QImage landscapeImage(const Field& field, const Style& style, int pixels);

}  // namespace tempera
