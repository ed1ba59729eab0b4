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

// Unicode's form C, in which an accented letter has one spelling; and that without regard to case.
std::string composed(std::string_view text);
std::string caseFolded(std::string_view text);

// The words between Unicode's word boundaries, split again at apostrophes and ASCII digits. They
// are composed, in lower case and cut to 60 letters. One letter alone is no word, unless it is
// Chinese.
std::vector<std::string> wordsIn(std::string_view text);

}  // namespace tempera
