#include "system/text.h"

#include <QByteArray>
#include <QString>
#include <QTextBoundaryFinder>

#include <algorithm>

namespace tempera {
namespace {

// To QChar, the vowel signs and digits of scripts such as Devanagari are no letters.
bool isPartOfWord(char32_t character) {
    constexpr char32_t kNonJoiner = 0x200C;
    constexpr char32_t kJoiner = 0x200D;
    return QChar::isLetter(character) ||
           (character > 0x7F && (QChar::isMark(character) || QChar::isDigit(character) ||
                                 character == kNonJoiner || character == kJoiner));
}

void addWordsOf(const QString& piece, std::u32string& words) {
    constexpr std::ptrdiff_t kMostLetters = 60;
    const std::u32string letters = piece.toStdU32String();
    for (auto end = letters.begin(); end != letters.end();) {
        const auto start = std::find_if(end, letters.end(), isPartOfWord);
        end = std::find_if_not(start, letters.end(), isPartOfWord);
        const bool isWord = end - start >= 2
                                ? QChar::isLetterOrNumber(*start)
                                : end != start && QChar::script(*start) == QChar::Script_Han;
        if (isWord) words.append(start, start + std::min(end - start, kMostLetters)) += U' ';
    }
}

}  // namespace

std::string inLowerCase(std::string_view text) {
    return QByteArrayView(text).toByteArray().toLower().toStdString();
}

bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> keywords) {
    return std::ranges::any_of(keywords, [&](std::string_view keyword) {
        return keyword.size() == text.size() &&
               QByteArrayView(text).compare(keyword, Qt::CaseInsensitive) == 0;
    });
}

std::string_view withoutSpaceAround(std::string_view text) {
    const QByteArrayView kept = QByteArrayView(text).trimmed();
    return {kept.begin(), kept.end()};
}

std::vector<std::string> splitAt(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        parts.emplace_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
    }
    return parts;
}

std::string composed(std::string_view text) {
    return QString::fromUtf8(text).normalized(QString::NormalizationForm_C).toStdString();
}

std::string caseFolded(std::string_view text) {
    return composed(QString::fromUtf8(text).toCaseFolded().toStdString());
}

std::vector<std::string> wordsIn(std::string_view text) {
    // In lower case, the Turkish İ would be an i and then a dot.
    const QString lower = QString::fromUtf8(text)
                              .normalized(QString::NormalizationForm_C)
                              .replace(u'İ', u'i')
                              .toLower();
    std::u32string words;
    QTextBoundaryFinder boundaries(QTextBoundaryFinder::Word, lower);
    for (qsizetype start = 0, end = 0; (end = boundaries.toNextBoundary()) > 0; start = end) {
        if (lower[start] != u' ') addWordsOf(lower.sliced(start, end - start), words);
    }
    return splitAt(QString::fromStdU32String(words).toStdString(), ' ');
}

}  // namespace tempera
