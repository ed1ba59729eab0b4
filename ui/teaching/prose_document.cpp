#include "teaching/prose_document.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextFrame>

#include "figure/markup.h"
#include "lessons/markdown.h"
#include "panels/common/text.h"
#include "teaching/inline_formula.h"
#include "teaching/terms.h"

namespace tempera {
namespace {

// Code stays as it is, and so do prices.
QString withFormulasReplaced(const std::string& source,
                             const std::function<QString(const QString& typeset)>& replacement) {
    static const QRegularExpression kFormula(
        R"(\$(\$[^$]{1,400}\$)\$|(?<![\\\w])\$[^\s$](?:[^$]{0,200}?[^\s$])?\$(?!\w))");
    const QString markdown = qText(source);
    const QString searched = qText(hiddenInCode(source, '$'));
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : kFormula.globalMatch(searched)) {
        result += markdown.mid(done, match.capturedStart() - done) +
                  replacement(typeset(match.captured(match.lastCapturedIndex()).simplified()));
        done = match.capturedEnd();
    }
    return result + markdown.mid(done);
}

// A formula becomes text that Markdown leaves alone.
void readMarkdown(QTextDocument& document, const std::string& markdown) {
    static const QRegularExpression kPunctuation(R"(([\\`*_\[\]<>|~&]))");
    const auto escaped = [](QString formula) { return formula.replace(kPunctuation, R"(\\1)"); };
    document.setMarkdown(withFormulasReplaced(markdown, escaped),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
}

}  // namespace

ProseDocument::ProseDocument(const std::string& markdown,
                             std::shared_ptr<const LessonMaterial> material, const ProseLook& look)
    : material_(std::move(material)), look_(look) {
    setUndoRedoEnabled(false);
    setDefaultFont(look.font);
    setDocumentMargin(0);
    setIndentWidth(1.4 * look.font.pixelSize());
    readMarkdown(*this, markdown);
    styleBlocks();
    styleFragments();
    plain_ = plainText(toPlainText());
    // A fraction hangs lower than letters do.
    QTextFrameFormat frame = rootFrame()->frameFormat();
    frame.setBottomMargin(hasFormula(toPlainText()) ? 0.3 * look.font.pixelSize() : 0);
    rootFrame()->setFrameFormat(frame);
    setFormulas();
}

void ProseDocument::styleBlocks() {
    const double em = look_.font.pixelSize();
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeFence);
        const bool goesOn =
            (isCode || block.textList()) && block.previous().textList() == block.textList() &&
            block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeFence) == isCode;
        format.setTopMargin(block == begin() ? 0 : (goesOn ? 0.15 : 0.65) * em);
        format.setBottomMargin(0);
        format.setNonBreakableLines(false);
        format.setLineHeight(0.14 * em, QTextBlockFormat::LineDistanceHeight);
        QTextCursor(block).setBlockFormat(format);
    }
}

void ProseDocument::styleFragments() {
    forEachFragment([this](QTextCursor& cursor, const QTextCharFormat& old) {
        QTextCharFormat format = old;
        // Sizes in points would not follow the rest, and a link leads nowhere.
        for (const int property :
             {QTextFormat::FontPointSize, QTextFormat::FontSizeAdjustment, QTextFormat::IsAnchor,
              QTextFormat::AnchorHref, QTextFormat::ForegroundBrush})
            format.clearProperty(property);
        if (old.hasProperty(QTextFormat::FontFamilies)) {
            format.setFontFamilies({"DejaVu Sans Mono", "monospace"});
            format.setProperty(QTextFormat::FontPixelSize, qRound(0.9 * look_.font.pixelSize()));
        }
        if (old.fontWeight() > QFont::Normal) format.setFontWeight(QFont::DemiBold);
        // GitHub's dialect in Qt takes _this_ for an underline.
        if (old.fontUnderline() && !old.isAnchor()) format.setFontItalic(true);
        format.setFontUnderline(false);
        cursor.setCharFormat(format);
    });
}

void ProseDocument::setFormulas() {
    documentLayout()->registerHandler(InlineFormula::kObjectType, new InlineFormula(this));
    forEachFragment([](QTextCursor& cursor, const QTextCharFormat& old) {
        if (!hasFormula(cursor.selectedText())) return;
        for (const TextRun& run : runsOf(cursor.selectedText())) {
            cursor.insertText(run.isFormula ? QString(QChar::ObjectReplacementCharacter) : run.text,
                              run.isFormula ? InlineFormula::formatOf(run.text, old) : old);
        }
    });
}

void ProseDocument::forEachFragment(
    const std::function<void(QTextCursor&, const QTextCharFormat&)>& change) {
    std::vector<std::tuple<int, int, QTextCharFormat>> fragments;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            const QTextFragment fragment = each.fragment();
            fragments.emplace_back(fragment.position(), fragment.length(), fragment.charFormat());
        }
    }
    // From the end, so that a change does not move those that are still to come.
    for (; !fragments.empty(); fragments.pop_back()) {
        const auto& [position, length, format] = fragments.back();
        QTextCursor cursor(this);
        cursor.setPosition(position);
        cursor.setPosition(position + length, QTextCursor::KeepAnchor);
        change(cursor, format);
    }
}

std::set<int> ProseDocument::linkTerms(const std::set<int>& except) {
    std::set<int> found;
    for (const Mention& mention : firstMentions(toRawText(), material_->glossary)) {
        if (except.contains(mention.term)) continue;
        found.insert(mention.term);
        if (!look_.link.isValid()) continue;
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref(QString("term:%1").arg(mention.term));
        link.setForeground(look_.link);
        QTextCursor cursor(this);
        cursor.setPosition(static_cast<int>(mention.start));
        cursor.setPosition(static_cast<int>(mention.end), QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(link);
    }
    return found;
}

void ProseDocument::fitTo(double width) {
    forEachFragment([&](QTextCursor& cursor, const QTextCharFormat& old) {
        if (!old.isImageFormat()) return;
        QTextImageFormat format = old.toImageFormat();
        const auto picture = loadResource(ImageResource, format.name()).value<QImage>();
        const QSizeF size =
            QSizeF(picture.size())
                .scaled(QSizeF(picture.size()).boundedTo({width, width}), Qt::KeepAspectRatio);
        format.setWidth(size.width());
        format.setHeight(size.height());
        cursor.setCharFormat(format);
    });
    setTextWidth(width);
}

// Given nothing, Qt would look for a file of that name.
QVariant ProseDocument::loadResource(int /*type*/, const QUrl& name) {
    for (const auto& [written, picture] : material_->pictures) {
        if (QUrl(written) == name) return picture;
    }
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

QString plainWords(const std::string& markdown) {
    QTextDocument document;
    // After a letter, a number with a dot starts no list.
    readMarkdown(document, "a " + markdown);
    return plainText(document.toPlainText().mid(2));
}

QString formulaWarning(const std::string& markdown) {
    QStringList unknown;
    withFormulasReplaced(markdown, [&](const QString& formula) {
        unknown << unknownCommandsIn(formula);
        return QString();
    });
    unknown.removeDuplicates();
    if (unknown.isEmpty()) return {};
    return "in the lesson's formulas, this cannot be drawn: " + unknown.mid(0, 8).join(' ');
}

}  // namespace tempera
