#include "system/text.h"

#include <QByteArray>
#include <QRegularExpression>

#include <algorithm>

namespace tempera {
namespace {

// To QChar, the vowel signs and digits of scripts such as Devanagari are no letters.
bool isPartOfWord(char32_t character) {
    static const QRegularExpression kAlphabetic(R"([\p{Alphabetic}\p{Nd}])");
    return QChar::isLetter(character) ||
           (character > 0x7F && kAlphabetic.match(QString::fromUcs4(&character, 1)).hasMatch());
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

std::vector<std::string> wordsIn(std::string_view text) {
    constexpr std::ptrdiff_t kMostLetters = 60;
    // In lower case, the Turkish İ would be an i and then a dot, which would end the word.
    const std::u32string lower =
        QString::fromUtf8(text).replace(u'İ', u'i').toLower().toStdU32String();
    std::u32string words;
    for (auto end = lower.begin(); end != lower.end();) {
        const auto start = std::find_if(end, lower.end(), isPartOfWord);
        end = std::find_if_not(start, lower.end(), isPartOfWord);
        if (end - start >= 2)
            words.append(start, start + std::min(end - start, kMostLetters)) += U' ';
    }
    return splitAt(QString::fromStdU32String(words).toStdString(), ' ');
}

}  // namespace tempera
