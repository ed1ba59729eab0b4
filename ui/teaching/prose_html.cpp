#include "teaching/prose_html.h"

#include <QTextList>
#include <QTextTable>

#include "export/web_page.h"
#include "figure/formula_box.h"
#include "teaching/inline_formula.h"
#include "teaching/prose_document.h"

// Qt's own HTML has fixed fonts and sizes, and drops the formulas.
namespace tempera {
namespace {

QString formulaAsHtml(const QString& source) {
    constexpr int kEm = 48;
    QFont font = Style::light().font();
    font.setPixelSize(kEm);
    const Formula formula = parseFormula(source);
    const FormulaBox box = layOut(formula, font);
    QImage image(qCeil(box.width) + 4, qCeil(box.ascent + box.descent) + 4, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    box.draw(painter, {2, box.ascent + 2}, Style::light().text);
    painter.end();
    return QString(R"(<img alt="%1" style="width:%2em;vertical-align:%3em" src="%4">)")
        .arg(source.toHtmlEscaped(), QString::number(1.0 * image.width() / kEm),
             QString::number((box.ascent + 2 - image.height()) / kEm), dataUrlOf(image, 100));
}

QString fragmentAsHtml(const QTextFragment& fragment, const QTextDocument& document) {
    const QTextCharFormat format = fragment.charFormat();
    if (format.objectType() == InlineFormula::kObjectType)
        return formulaAsHtml(format.stringProperty(InlineFormula::kSource))
            .repeated(fragment.length());
    if (format.isImageFormat()) {
        const QVariant picture =
            document.resource(QTextDocument::ImageResource, format.toImageFormat().name());
        return QString(R"(<img alt="%1" src="%2">)")
            .arg(format.stringProperty(QTextFormat::ImageAltText).toHtmlEscaped(),
                 dataUrlOf(picture.value<QImage>(), 80));
    }
    QString html = fragment.text().toHtmlEscaped().replace(QChar::LineSeparator, "<br>");
    for (const auto& [holds, tag] : {std::pair(format.fontWeight() > QFont::Normal, "b"),
                                     {format.fontItalic(), "i"},
                                     {format.fontStrikeOut(), "s"},
                                     {format.hasProperty(QTextFormat::FontFamilies), "code"}}) {
        if (holds) html = QString("<%1>%2</%1>").arg(tag, html);
    }
    if (!format.isAnchor()) return html;
    return QString(R"(<button class="term" data-term="%1">%2</button>)")
        .arg(QString::number(format.anchorHref().section(':', 1).toInt()), html);
}

QString blockAsHtml(const QTextBlock& block) {
    QString html;
    for (auto each = block.begin(); !each.atEnd(); ++each)
        html += fragmentAsHtml(each.fragment(), *block.document());
    if (html.isEmpty()) return {};
    if (const QTextList* list = block.textList()) {
        const bool isNumbered = list->format().style() <= QTextListFormat::ListDecimal;
        return isNumbered ? QString(R"(<ol start="%1"><li>%2</li></ol>)")
                                .arg(QString::number(list->itemNumber(block) + 1), html)
                          : "<ul><li>" + html + "</li></ul>";
    }
    const bool isCode = block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
    return QString("<%1>%2</%1>").arg(isCode ? "pre" : "p", html);
}

QString partsAsHtml(QTextFrame::iterator part) {
    QString html;
    for (; !part.atEnd(); ++part) {
        const auto* table = qobject_cast<const QTextTable*>(part.currentFrame());
        if (!table) {
            html += blockAsHtml(part.currentBlock());
            continue;
        }
        html += "<table>";
        for (int row = 0; row < table->rows(); ++row) {
            html += "<tr>";
            for (int column = 0; column < table->columns(); ++column)
                html += "<td>" + partsAsHtml(table->cellAt(row, column).begin()) + "</td>";
            html += "</tr>";
        }
        html += "</table>";
    }
    return html;
}

}  // namespace

QString proseAsHtml(const std::string& markdown,
                    const std::shared_ptr<const LessonMaterial>& material, std::set<int>* terms) {
    ProseDocument document(markdown, material, {Style::light().font(), Qt::blue});
    if (terms) terms->merge(document.linkTerms());
    return partsAsHtml(document.rootFrame()->begin());
}

}  // namespace tempera
