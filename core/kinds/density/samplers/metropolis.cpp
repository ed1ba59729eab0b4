#include "kinds/density/samplers/transition.h"

// Random-walk Metropolis (Metropolis and others 1953).
namespace tempera {
namespace {

Transition metropolisStep(const TemperedDensity& target, Vec2 from, const WalkTuning& tuning,
                          QuickRandom& random) {
    return tested({from, from + tuning.step * normalPoint(random)}, target, random);
}

}  // namespace

WalkMethod metropolisMethod() {
    return {{"metropolis", "Metropolis"}, metropolisStep, {kStepSize, kNonCentring}, 1};
}

}  // namespace tempera
