#include "figure/markup.h"

#include <QFontMetrics>
#include <QRegularExpression>

#include "figure/formula.h"

namespace tempera {
namespace {

// The second stands for a space, at which a line could be broken.
constexpr QChar kFormulaEdge(0xFDE0);
constexpr QChar kFormulaSpace(0xFDE1);

QString markedAsFormula(QString source) {
    return kFormulaEdge + source.replace(' ', kFormulaSpace) + kFormulaEdge;
}

QString typesetOutsideDollars(const QString& typed) {
    static const QRegularExpression kMarkup(
        R"(([_^])(\{(?:[^{}]++|(?2))*\})|\\([A-Za-z]+)((?2)*))");
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : kMarkup.globalMatch(typed)) {
        result += typed.mid(done, match.capturedStart() - done);
        done = match.capturedEnd();
        if (const QString symbol = symbolNamed(match.captured(3)); !symbol.isEmpty()) {
            result += symbol + match.captured(4);
        } else if (match.hasCaptured(1)) {
            result += markedAsFormula(match.captured(1) + "\\mathrm" + match.captured(2));
        } else {
            result += markedAsFormula(match.captured());
        }
    }
    // A subscript and a superscript that follow each other are stacked.
    return result.append(typed.mid(done)).remove(QString(2, kFormulaEdge));
}

}  // namespace

QString typeset(const QString& typed) {
    const QStringList parts = typed.split('$');
    if (parts.size() % 2 == 0) return typesetOutsideDollars(typed);
    QString result;
    for (qsizetype index = 0; index < parts.size(); ++index)
        result +=
            index % 2 == 0 ? typesetOutsideDollars(parts[index]) : markedAsFormula(parts[index]);
    return result;
}

bool hasFormula(const QString& text) {
    return text.contains(kFormulaEdge);
}

std::vector<TextRun> runsOf(const QString& text) {
    std::vector<TextRun> runs;
    for (bool isFormula = true; QString & part : text.split(kFormulaEdge)) {
        isFormula = !isFormula;
        if (!part.isEmpty()) runs.push_back({part.replace(kFormulaSpace, ' '), isFormula});
    }
    return runs;
}

QString plainText(const QString& text) {
    QString plain;
    for (const TextRun& run : runsOf(text))
        plain += run.isFormula ? inPlainLetters(parseFormula(run.text)) : run.text;
    return plain;
}

QStringList unknownCommandsIn(const QString& text) {
    QStringList unknown;
    for (const TextRun& run : runsOf(text)) {
        if (run.isFormula) parseFormula(run.text, &unknown);
    }
    return unknown;
}

QStringList undrawableIn(const QString& text, const QFont& font) {
    QStringList undrawable = unknownCommandsIn(text);
    const QFontMetrics metrics(font);
    for (const char32_t code : plainText(text).toUcs4()) {
        // Accents are drawn as strokes.
        if (code > 0x7F && !QChar::isMark(code) && !metrics.inFontUcs4(code))
            undrawable << QString::fromUcs4(&code, 1);
    }
    return undrawable;
}

}  // namespace tempera
