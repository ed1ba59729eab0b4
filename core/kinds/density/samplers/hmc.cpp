#include "kinds/density/samplers/leapfrog.h"

// Hamiltonian Monte Carlo (Duane and others 1987; Neal 2011).
namespace tempera {
namespace {

Transition hmcStep(const TemperedDensity& target, Vec2 from, const WalkTuning& tuning,
                   QuickRandom& random) {
    // With one fixed length, a trajectory could always come back to its start.
    const double step = tuning.step * (0.8 + 0.4 * random.uniform());
    const Puck start = Puck::kicked(target, from, random);
    const double limit = start.energy(target) + Puck::kMostEnergyError;
    Puck puck = start;
    Transition move{.from = from, .path = {from}, .evaluations = 0};
    while (move.evaluations < tuning.leapfrogs && move.outcome != Transition::Diverged) {
        puck.leapfrog(target, step);
        ++move.evaluations;
        move.path.push_back(puck.position);
        if (!(puck.energy(target) < limit)) move.outcome = Transition::Diverged;
    }
    move.proposed = puck.position;
    move.logCorrection = start.kinetic() - puck.kinetic();
    return move.outcome == Transition::Diverged ? move : tested(std::move(move), target, random);
}

}  // namespace

WalkMethod hmcMethod() {
    return {{"hmc", "HMC"}, hmcStep, {kStepSize, kLeapfrogs, kNonCentring}, 0.15};
}

}  // namespace tempera
