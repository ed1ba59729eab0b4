#pragma once

#include <functional>
#include <string>

#include "kinds/density/vec2.h"

namespace tempera {

// A function of x and y, as a user types it. One thread at a time may call it and its copies.
// Throws InputError, whose words go on from the name of the formula's setting.
std::function<double(Vec2)> compileFormula(const std::string& text);

}  // namespace tempera
