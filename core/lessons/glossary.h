#pragma once

#include <string>
#include <vector>

namespace tempera {

struct Term {
    std::vector<std::string> names;  // The first is its heading; the rest are other forms of it.
    std::string meaning;             // Markdown.
};

// In the order of the alphabet.
std::vector<Term> readGlossary();

}  // namespace tempera
