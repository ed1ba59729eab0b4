#include "system/utf8.h"

#include <array>
#include <bit>

namespace tempera {

std::optional<char32_t> takeCharacter(std::string_view& text) {
    constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const std::size_t length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4 || text.size() < length - 1) return std::nullopt;
    char32_t character = lead & (0x7FU >> length);
    for (const unsigned char next : text.substr(0, length - 1)) {
        if (std::countl_one(next) != 1) return std::nullopt;
        character = character << 6U | (next & 0x3FU);
    }
    const bool isSurrogate = character >= 0xD800 && character < 0xE000;
    if (character < kLeastOfLength[length] || character > 0x10FFFF || isSurrogate)
        return std::nullopt;
    text.remove_prefix(length - 1);
    return character;
}

void appendCharacter(char32_t character, std::string& text) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const unsigned followers = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xFF80U >> followers | character >> 6 * followers);
    for (unsigned left = followers; left-- > 0;)
        text += static_cast<char>(0x80U | (character >> 6 * left & 0x3FU));
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        if (!takeCharacter(text)) return false;
    }
    return true;
}

std::string asUtf8(std::string_view text) {
    // Where Windows-1252 differs from Latin-1, and so from Unicode.
    constexpr std::u32string_view kFrom128 =
        U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::string result;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text.front());
        const char32_t legacy = byte >= 128 && byte < 160 ? kFrom128[byte - 128] : byte;
        appendCharacter(takeCharacter(text).value_or(legacy), result);
    }
    return result;
}

}  // namespace tempera
