#pragma once

#include <filesystem>

#include "settings/settings.h"

namespace tempera {

// The settings that sample the Gaussian whose precision is in this file.
Settings samplingPrecision(const std::filesystem::path& file);

}  // namespace tempera
