#pragma once

#include <map>

#include "panels/panel.h"

namespace tempera {

// By the arm's name, or in a sweep by the name that the experiment gives to the arm of its cells.
using ArmChoices = std::map<std::string, Settings>;

std::vector<std::string> armNamesIn(const Recording& recording);

// Puts the arms that are shown, with their labels and colours, in `chosen`, and returns the scene
// of that. Throws InputError.
Scene withArmChoices(Scene scene, const ArmChoices& choices, Recording& chosen);

}  // namespace tempera
