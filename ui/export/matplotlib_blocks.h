#pragma once

#include "export/python_script.h"
#include "figure/figure.h"
#include "figure/style.h"

namespace tempera {

inline QString pythonColour(const Style& style, Ink ink) {
    return '"' + style.colour(ink).name() + '"';
}

// Adds the lines that draw one block of a figure on the axes `ax`. Any that needs a colour bar is
// named `image`.
void addBlock(PythonScript& script, const Style& style, const Figure& figure, const Block& block);

}  // namespace tempera
