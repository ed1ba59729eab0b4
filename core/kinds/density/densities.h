#pragma once

#include <functional>

#include "kinds/density/vec2.h"
#include "settings/key.h"

namespace tempera {

// A distribution on the plane: this density inside the box, and none outside it. One thread at a
// time may use it and its copies.
struct Density {
    std::function<double(Vec2)> log;  // Up to a constant.
    Bounds box;
    std::vector<Vec2> peaks;  // Those that can be moved.
};

extern const TextKey kDensityName;
extern const TextKey kDensityFormula;
extern const ListKey kPeakCentres;

// The keys under [density].
Keys densityKeys();
const Choice& densityChoiceOf(const Settings& settings);
Density densityOf(const Settings& settings);  // Throws InputError.

}  // namespace tempera
