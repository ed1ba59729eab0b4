#include "teaching/inline_formula.h"

#include <QFontMetrics>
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

// Qt lets an object hang this far below the baseline.
double hangOf(const QTextFormat& format) {
    return QFontMetrics(format.toCharFormat().font()).descent();
}

}  // namespace

QTextCharFormat InlineFormula::formatOf(const QString& source, QTextCharFormat around) {
    around.setObjectType(kObjectType);
    around.setProperty(kSource, source);
    around.setVerticalAlignment(QTextCharFormat::AlignBaseline);
    return around;
}

QSizeF InlineFormula::intrinsicSize(QTextDocument* document, int /*position*/,
                                    const QTextFormat& format) {
    const FormulaBox box = inlineBoxOf(*document, format);
    return {box.width, std::ceil(box.ascent) + 1 + hangOf(format)};
}

void InlineFormula::drawObject(QPainter* painter, const QRectF& box, QTextDocument* document,
                               int /*position*/, const QTextFormat& format) {
    inlineBoxOf(*document, format)
        .draw(*painter, {box.left(), box.bottom() - hangOf(format)}, painter->pen().color());
}

}  // namespace tempera
