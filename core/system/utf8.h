#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tempera {

// Takes the first character off the text. If that is not UTF-8, it gives none and takes one byte.
std::optional<char32_t> takeCharacter(std::string_view& text);
void appendCharacter(char32_t character, std::string& text);

bool isUtf8(std::string_view text);

// Bytes that are not UTF-8 are read as Windows-1252, which Latin-1 text also is.
std::string asUtf8(std::string_view text);

}  // namespace tempera
