#include "export/python_text.h"

#include <QHash>

#include "figure/formula.h"
#include "figure/markup.h"

namespace tempera {
namespace {

QString mathtextLetters(const Formula& formula) {
    static const QHash<QChar, QString> kSpellings{{u'\\', R"(\backslash )"},
                                                  {u'{', R"(\{)"},
                                                  {u'}', R"(\})"},
                                                  {u'%', R"(\%)"},
                                                  {u'#', R"(\#)"},
                                                  {u'_', R"(\_)"},
                                                  {u'^', "ˆ"},
                                                  {u'"', "″"},
                                                  {u'`', "‘"},
                                                  {u'−', "-"},
                                                  {u'⟨', R"(\langle )"},
                                                  {u'⟩', R"(\rangle )"},
                                                  {u'∑', R"(\sum )"},
                                                  {u'∏', R"(\prod )"},
                                                  {u'∫', R"(\int )"},
                                                  {u'‖', R"(\Vert )"}};
    QString text;
    for (const QChar letter : formula.text)
        text += letter < ' ' ? QString() : kSpellings.value(letter, letter);
    if (formula.bold) return "\\mathbf{" + text + '}';
    if (formula.role == Formula::Function) return "\\mathrm{" + text + "}\\,";
    const bool isUpright = !formula.italic && !text.isEmpty() && text.front().isLetter();
    return isUpright ? "\\mathrm{" + text + '}' : text;
}

// From the tree and not the source, so that it holds only what matplotlib knows.
QString mathtext(const Formula& formula) {
    const auto part = [&](std::size_t index) { return mathtext(formula.parts[index]); };
    const auto group = [&](const char* start, std::size_t index) {
        return start + ('{' + (part(index).isEmpty() ? "\\ " : part(index)) + '}');
    };
    const auto optional = [&](const char* start, std::size_t index) {
        return formula.parts[index].isEmpty() ? QString() : group(start, index);
    };
    switch (formula.kind) {
        case Formula::Letters:
            return mathtextLetters(formula);
        case Formula::Space:
            return formula.ems > 0 ? "\\ " : "";
        case Formula::Scripts:
            return (formula.parts[0].kind == Formula::Letters ? part(0) : optional("", 0)) +
                   optional("_", 1) + optional("^", 2);
        case Formula::Fraction:
            return group("\\frac", 0) + group("", 1);
        case Formula::Root:
            return optional("^", 1) + group("\\sqrt", 0);
        case Formula::Accent:
            return '\\' + formula.text + group("", 0);
        case Formula::Fenced:
        case Formula::Row:
            break;
    }
    QString text;
    for (const Formula& each : formula.parts) text += mathtext(each);
    return text;
}

}  // namespace

QString pythonText(const QString& text) {
    QString drawn;
    for (TextRun& run : runsOf(text)) {
        const QString math = run.isFormula ? mathtext(parseFormula(run.text)) : QString();
        if (!math.isEmpty()) drawn += '$' + math + '$';
        // A backslash before the dollar sign that starts a formula would escape it.
        if (!run.isFormula) drawn += run.text.replace('\\', u'∖').replace('$', "\\$");
    }
    drawn.removeIf([](QChar letter) { return letter < ' '; });
    return '"' + drawn.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

}  // namespace tempera
