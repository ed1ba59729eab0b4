#include <QHash>

#include "export/formats.h"
#include "figure/markup.h"

namespace tempera {
namespace {

// What a plain LaTeX document would take for a command, drop, or not know.
const QHash<QChar, QString>& latexSpellings() {
    static const QHash<QChar, QString> kSpellings = [] {
        QHash<QChar, QString> spellings{
            {u'\\', R"(\textbackslash{})"},
            {u'~', R"(\textasciitilde{})"},
            {u'^', R"(\textasciicircum{})"},
            {u'<', "$<$"},
            {u'>', "$>$"},
            {u'|', "$|$"},
            {u'"', "''"},
            // At the start of a row these would be read as options of the line break before it.
            {u'[', "{[}"},
            {u']', "{]}"},
            {u'*', "{*}"},
            {u'−', "$-$"},
            {u'–', "--"},
            {u'—', "---"},
            {u'±', R"($\pm$)"},
            {u'×', R"($\times$)"},
            {u'·', R"($\cdot$)"},
            {u'≤', R"($\le$)"},
            {u'≥', R"($\ge$)"},
            {u'≈', R"($\approx$)"},
            {u'→', R"($\to$)"},
            {u'∞', R"($\infty$)"},
            {u'²', "$^2$"},
            {u'ο', "$o$"}};
        for (const QChar letter : QString("#$%&_{}")) spellings[letter] = QString('\\') + letter;
        const QString greek =
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
            "varsigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon "
            "Phi Psi Omega";
        for (const QString& name : greek.split(' '))
            spellings[typeset('\\' + name).front()] = "$\\" + name + '$';
        return spellings;
    }();
    return kSpellings;
}

QString latexText(const QString& text) {
    QString result;
    for (const QChar letter : plainText(text))
        result += letter < ' ' ? " " : latexSpellings().value(letter, letter);
    return result;
}

QString latexComment(const QString& text) {
    return text.isEmpty() ? text : "% " + plainText(text).simplified() + '\n';
}

QString latexRow(const std::vector<Table::Cell>& cells) {
    QStringList parts;
    for (const Table::Cell& cell : cells) parts << latexText(cell.text);
    return parts.join(" & ") + " \\\\\n";
}

QString latexTabular(const Table& table) {
    const auto numbers = std::ssize(table.header) - table.nameColumns;
    QString text = "\\begin{tabular}{" + QString(table.nameColumns, 'l') + QString(numbers, 'r') +
                   "}\n\\hline\n" + latexRow(table.header) + "\\hline\n";
    for (const std::vector<Table::Cell>& row : table.rows) text += latexRow(row);
    return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace

bool isTable(const Figure& figure) {
    return !figure.blocks.empty() && std::holds_alternative<Table>(figure.blocks.front().content);
}

QByteArray toLatex(const Sheet& sheet) {
    QStringList tables;
    for (const Figure& figure : sheet.figures) {
        if (!isTable(figure)) continue;
        const Block& block = figure.blocks.front();
        tables << latexComment(figure.title + " (" + sheet.seeds + ')') +
                      latexComment(block.heading) + latexComment(figure.note) +
                      latexTabular(std::get<Table>(block.content));
    }
    return tables.join('\n').toUtf8();
}

}  // namespace tempera
