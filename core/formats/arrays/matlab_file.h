#pragma once

#include <filesystem>

#include "formats/arrays/raw_array.h"

namespace tempera {

// The real, full, numeric variables of a MATLAB file of version 5 to 7.3. Throws InputError.
std::vector<ArrayEntry> arraysInMatlab(const std::filesystem::path& path,
                                       const std::stop_token& stop);

}  // namespace tempera
