#pragma once

#include <QPainter>
#include <QPainterPath>

#include "figure/formula.h"

namespace tempera {

// A formula that has been set in a font. Places are from the left end of its baseline.
struct FormulaBox {
    struct Letters {
        QPointF place;
        QString text;
        QFont font;
    };

    double width = 0;
    double ascent = 0;
    double descent = 0;
    std::vector<Letters> letters;
    QPainterPath strokes;
    double strokeWidth = 0;

    void add(const FormulaBox& part, QPointF place);
    void draw(QPainter& painter, QPointF start, const QColor& colour) const;
};

// As TeX sets it within a line of text.
FormulaBox layOut(const Formula& formula, const QFont& font);

}  // namespace tempera
