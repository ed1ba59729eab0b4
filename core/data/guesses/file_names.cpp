#include "data/guesses/file_names.h"

#include "system/text.h"

namespace tempera {

std::string roleOf(std::string_view name) {
    const std::string lower = inLowerCase(name);
    const auto says = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    if (says("train") || lower.ends_with(".tra")) return "training";
    if (says("t10k") || says("test") || lower.ends_with(".tes")) return "test";
    return says("valid") || lower == "val" || lower.ends_with("_val") ? "validation" : "training";
}

}  // namespace tempera
