#include "kinds/density/samplers/transition.h"

// The Metropolis-adjusted Langevin algorithm (Roberts and Tweedie 1996).
namespace tempera {
namespace {

Transition malaStep(const TemperedDensity& target, Vec2 from, const WalkTuning& tuning,
                    QuickRandom& random) {
    const double variance = tuning.step * tuning.step;
    const auto uphillOf = [&](Vec2 at) { return at + variance / 2 * target.gradient(at); };
    const Vec2 centre = uphillOf(from);
    const Vec2 proposed = centre + tuning.step * normalPoint(random);
    // log q(from | proposed) - log q(proposed | from)
    const double logCorrection =
        (squared(proposed - centre) - squared(from - uphillOf(proposed))) / (2 * variance);
    return tested(
        {.from = from, .proposed = proposed, .centre = centre, .logCorrection = logCorrection},
        target, random);
}

}  // namespace

WalkMethod malaMethod() {
    return {{"mala", "MALA"}, malaStep, {kStepSize, kNonCentring}, 0.5};
}

}  // namespace tempera
