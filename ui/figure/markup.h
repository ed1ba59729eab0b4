#pragma once

#include <QFont>
#include <QStringList>

#include <vector>

// Formulas in the labels that users type. Other text, such as an arm's name, never passes through
// typeset(), and so stays as it is.
namespace tempera {

// Reads TeX between dollar signs, and also outside them \beta, \hat{x}, x_{k} and x^{2}. The result
// marks each formula with Unicode's noncharacters, which a Canvas understands.
QString typeset(const QString& typed);

struct TextRun {
    QString text;
    bool isFormula = false;  // Then the text is its source.
};

bool hasFormula(const QString& text);
std::vector<TextRun> runsOf(const QString& text);
QString plainText(const QString& text);

// The commands in it that are not known, and the letters that no font has.
QStringList unknownCommandsIn(const QString& text);
QStringList undrawableIn(const QString& text, const QFont& font);

}  // namespace tempera
