#include "teaching/inline_formula.h"

#include <QFontMetricsF>
#include <QTextDocument>

#include "figure/formula_box.h"

namespace tempera {
namespace {

QFont fontAround(const QTextDocument& document, const QTextFormat& format) {
    return format.toCharFormat().font().resolve(document.defaultFont());
}

FormulaBox inlineBoxOf(const QTextDocument& document, const QTextFormat& format) {
    return layOut(parseFormula(format.stringProperty(InlineFormula::kSource)),
                  fontAround(document, format));
}

// Qt puts the middle of an object a quarter of an x above the baseline.
double middleOf(const QTextDocument& document, const QTextFormat& format) {
    return QFontMetricsF(fontAround(document, format)).xHeight() / 4;
}

}  // namespace

QTextCharFormat InlineFormula::formatOf(const QString& source, QTextCharFormat around) {
    around.setObjectType(kObjectType);
    around.setProperty(kSource, source);
    around.setVerticalAlignment(QTextCharFormat::AlignMiddle);
    return around;
}

QSizeF InlineFormula::intrinsicSize(QTextDocument* document, int /*position*/,
                                    const QTextFormat& format) {
    const FormulaBox box = inlineBoxOf(*document, format);
    const double middle = middleOf(*document, format);
    // Only what is much taller than letters pushes the lines apart.
    const double slack = 0.3 * fontAround(*document, format).pixelSize();
    return {box.width,
            std::max(1.0, 2 * (std::max(box.ascent - middle, box.descent + middle) - slack))};
}

void InlineFormula::drawObject(QPainter* painter, const QRectF& box, QTextDocument* document,
                               int /*position*/, const QTextFormat& format) {
    inlineBoxOf(*document, format)
        .draw(*painter, {box.left(), box.center().y() + middleOf(*document, format)},
              painter->pen().color());
}

}  // namespace tempera
