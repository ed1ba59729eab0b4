#include "teaching/inline_formula.h"

#include <QTextDocument>

#include "figure/formula_box.h"

namespace tempera {
namespace {

FormulaBox inlineBoxOf(const QTextDocument& document, const QTextFormat& format) {
    QFont font = document.defaultFont();
    if (format.hasProperty(QTextFormat::FontWeight))
        font.setWeight(static_cast<QFont::Weight>(format.toCharFormat().fontWeight()));
    return layOut(parseFormula(format.stringProperty(InlineFormula::kSource)), font);
}

}  // namespace

QTextCharFormat InlineFormula::formatOf(const QString& source, QTextCharFormat around) {
    around.setObjectType(kObjectType);
    around.setProperty(kSource, source);
    return around;
}

// An object stands on the baseline, so what hangs below is drawn outside its box.
QSizeF InlineFormula::intrinsicSize(QTextDocument* document, int /*position*/,
                                    const QTextFormat& format) {
    const FormulaBox box = inlineBoxOf(*document, format);
    return {box.width, std::ceil(box.ascent) + 1};
}

void InlineFormula::drawObject(QPainter* painter, const QRectF& box, QTextDocument* document,
                               int /*position*/, const QTextFormat& format) {
    inlineBoxOf(*document, format)
        .draw(*painter, {box.left(), box.bottom()}, painter->pen().color());
}

}  // namespace tempera
