#pragma once

#include "kinds/density/densities.h"
#include "numeric/quick_random.h"

// What the samplers of the plane share.
namespace tempera {

// A density as one walker sees it: raised to the power beta, and in the coordinates (z, y), where
// x = z exp(stretch y).
class TemperedDensity {
public:
    TemperedDensity(const Density& density, double beta, double stretch)
        : density_(&density), beta_(beta), stretch_(stretch) {}

    Vec2 toPlane(Vec2 at) const { return stretched(at, stretch_); }
    Vec2 fromPlane(Vec2 at) const { return stretched(at, -stretch_); }
    const Bounds& box() const { return density_->box; }

    // Minus infinity outside the box.
    double log(Vec2 at) const { return box().contains(toPlane(at)) ? logBeyond(at) : -HUGE_VAL; }
    // As if there were no box, so that a trajectory may leave it and come back.
    double logBeyond(Vec2 at) const;
    // By central differences. Its error cannot bias a sampler, as each tests its proposal.
    Vec2 gradient(Vec2 at) const;

private:
    static Vec2 stretched(Vec2 at, double by) {
        return by == 0 ? at : Vec2{at.x * std::exp(by * at.y), at.y};
    }

    const Density* density_;
    double beta_;
    double stretch_;
};

struct WalkTuning {
    double step = 1;
    int leapfrogs = 1;
};

// One step of a sampler, and how it came about.
struct Transition {
    // The values are stored in run files: add to the end, never renumber.
    enum Outcome : std::uint8_t { Accepted, Rejected, Diverged };

    Vec2 from;
    Vec2 proposed;
    std::vector<Vec2> path;  // The way there, if it is no plain jump.
    Vec2 centre = from;      // Of the proposal's distribution.
    double logFrom = 0;
    double logProposed = 0;
    double logCorrection = 0;  // The rest of the ratio: of the proposal, or of the momentum.
    double chance = 0;         // Of acceptance.
    double uniform = 0;        // The draw that decided.
    Outcome outcome = Rejected;
    Vec2 to = from;
    int evaluations = 1;  // The new points at which it took the density, with its gradient or not.
};

// Accepts with probability min(1, p(proposed) / p(from) x correction).
Transition tested(Transition move, const TemperedDensity& target, QuickRandom& random);

inline Vec2 normalPoint(QuickRandom& random) {
    return {random.normal(), random.normal()};
}

struct WalkMethod {
    Choice choice;
    Transition (*step)(const TemperedDensity&, Vec2 from, const WalkTuning&,
                       QuickRandom&) = nullptr;
    Keys keys;
    double usualStep = 1;  // In a comparison of methods.
};

extern const TextKey kWalkMethod;
extern const Key<double> kStepSize;
extern const Key<int> kLeapfrogs;
extern const Key<double> kNonCentring;

std::span<const WalkMethod> walkMethods();
const WalkMethod& walkMethodOf(const Settings& settings);
Keys walkMethodKeys();

}  // namespace tempera
