#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Letters, case and white space, the same in every locale.
namespace tempera {

// These two are for keywords. They change or ignore the case of A to Z, and of no other letter.
std::string inLowerCase(std::string_view text);
bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> keywords);

std::string_view withoutSpaceAround(std::string_view text);

// The parts between the separators. One at the very end starts no further part.
std::vector<std::string> splitAt(std::string_view text, char separator);

// The runs of two or more letters, of any script, in lower case and cut to 60 letters.
std::vector<std::string> wordsIn(std::string_view text);

}  // namespace tempera
