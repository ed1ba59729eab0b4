#pragma once

#include <QString>

#include <cstdint>
#include <vector>

// Greek letters, subscripts and superscripts in the labels that users type. Other text, such as an
// arm's name, never passes through typeset(), and so stays as it is.
namespace tempera {

// Reads \beta, x_{k} and x^{2}; between dollar signs also x_k and x^2. The result marks raised and
// lowered text with Unicode's noncharacters, which a Canvas understands.
QString typeset(const QString& typed);

struct TextRun {
    enum Level : std::uint8_t { Base, Lowered, Raised };
    QString text;
    Level level = Base;
};

bool hasLevels(const QString& text);
std::vector<TextRun> runsOf(const QString& text);
QString withoutLevels(const QString& text);

}  // namespace tempera
