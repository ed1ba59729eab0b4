#include "figure/markup.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace tempera {
namespace {

// One for each TextRun::Level. They are noncharacters; Qt's documents use the first two of those.
constexpr char16_t kFirstMark = 0xFDE0;

QChar markOf(TextRun::Level level) {
    return {static_cast<char16_t>(kFirstMark + level)};
}

bool isMark(QChar letter) {
    return letter >= markOf(TextRun::Base) && letter <= markOf(TextRun::Raised);
}

QString withGreek(QString text) {
    // In Unicode's order, which has the final sigma before sigma.
    static const QStringList kNames =
        QString(
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron "
            "pi rho varsigma sigma tau upsilon phi chi psi omega")
            .split(' ');
    for (int index = 0; index < kNames.size(); ++index) {
        const QString& name = kNames[index];
        const QChar letter(0x3B1 + index);
        text.replace('\\' + name, letter);
        text.replace('\\' + name.left(1).toUpper() + name.mid(1), letter.toUpper());
    }
    for (const char* function : {"\\log", "\\ln", "\\exp"}) text.replace(function, function + 1);
    return text;
}

QString withLevels(QString text, const QString& operand) {
    for (const auto& [sign, level] : {std::pair("_", TextRun::Lowered), {"\\^", TextRun::Raised}}) {
        text.replace(QRegularExpression(sign + operand),
                     markOf(level) + QString("\\1") + markOf(TextRun::Base));
    }
    return text;
}

}  // namespace

QString typeset(const QString& typed) {
    QStringList parts = withLevels(withGreek(typed), R"(\{([^{}]*)\})").split('$');
    if (parts.size() % 2 == 0) return parts.join('$');
    for (int index = 1; index < parts.size(); index += 2)
        parts[index] = withLevels(parts[index], "(.)");
    return parts.join(QString());
}

bool hasLevels(const QString& text) {
    return std::ranges::any_of(text, isMark);
}

std::vector<TextRun> runsOf(const QString& text) {
    std::vector<TextRun> runs(1);
    for (const QChar letter : text) {
        if (isMark(letter)) {
            runs.push_back({{}, static_cast<TextRun::Level>(letter.unicode() - kFirstMark)});
        } else {
            runs.back().text += letter;
        }
    }
    return runs;
}

QString withoutLevels(const QString& text) {
    return QString(text).removeIf(isMark);
}

}  // namespace tempera
