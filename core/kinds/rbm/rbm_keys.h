#pragma once

#include "settings/schema.h"

// The parts of rbmSettings(), each declared in a file of its own.
namespace tempera {

std::vector<Setting> sampleSettings();
std::vector<Setting> temperingSettings();
std::vector<Setting> measureSettings();
std::vector<Setting> truthSettings();

}  // namespace tempera
