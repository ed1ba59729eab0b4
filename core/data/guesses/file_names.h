#pragma once

#include <string>
#include <string_view>

namespace tempera {

// The set that the name of a file or array speaks of: test, validation, or else training.
std::string roleOf(std::string_view name);

}  // namespace tempera
