#pragma once

#include "kinds/density/samplers/transition.h"

namespace tempera {

// A puck of mass 1 that slides on minus the log density.
struct Puck {
    // A trajectory whose energy has risen by this much has diverged, as in Stan.
    static constexpr double kMostEnergyError = 1000;

    Vec2 position;
    Vec2 momentum;
    Vec2 force;

    static Puck kicked(const TemperedDensity& target, Vec2 at, QuickRandom& random) {
        return {at, normalPoint(random), target.gradient(at)};
    }

    void leapfrog(const TemperedDensity& target, double step) {
        momentum = momentum + step / 2 * force;
        position = position + step * momentum;
        force = target.gradient(position);
        momentum = momentum + step / 2 * force;
    }

    double kinetic() const { return squared(momentum) / 2; }
    double energy(const TemperedDensity& target) const {
        return kinetic() - target.logBeyond(position);
    }
};

}  // namespace tempera
