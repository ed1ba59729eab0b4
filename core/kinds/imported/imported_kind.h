#pragma once

#include "settings/schema.h"

namespace tempera {

// The keys under [chains].
std::vector<Setting> chainsSettings();

}  // namespace tempera
