#pragma once

#include <string>
#include <string_view>
#include <vector>

// Letters, case and white space, the same in every locale.
namespace tempera {

// Of A to Z only, which is enough to compare a name with a keyword.
std::string inLowerCase(std::string_view text);

std::string_view withoutSpaceAround(std::string_view text);

// The parts between the separators. One at the very end starts no further part.
std::vector<std::string> splitAt(std::string_view text, char separator);

// The runs of two or more letters, of any script, in lower case and cut to 60 letters.
std::vector<std::string> wordsIn(std::string_view text);

}  // namespace tempera
