#pragma once

#include "formats/arrays/array.h"
#include "kinds/topics/lda.h"

namespace tempera {

// The commonest words of each topic, as a frame: a line for each topic, with tabs between words.
Array topWordsFrame(const TopicCounts& counts, const std::vector<std::string>& vocabulary);
std::vector<std::vector<std::string>> topWordsIn(const Array& frame);

}  // namespace tempera
