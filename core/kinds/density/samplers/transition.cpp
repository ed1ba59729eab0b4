#include "kinds/density/samplers/transition.h"

#include "system/listed.h"

namespace tempera {

const TextKey kWalkMethod({.key = "walk.method",
                           .label = "Sampler",
                           .fallback = "metropolis",
                           .help = "How each walker takes a step.",
                           .takes = Takes::Live,
                           .common = true});

const Key<double> kStepSize(
    {.key = "walk.step",
     .label = "Step size",
     .fallback = 0.5,
     .least = 1e-9,
     .most = 1e6,
     .help = "The standard deviation of a proposal, or the length of a leapfrog step. Hotter "
             "walkers divide it by the root of their β.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kLeapfrogs({.key = "walk.leapfrogs",
                           .label = "Leapfrog steps",
                           .fallback = 20,
                           .least = 1,
                           .most = 1000,
                           .help = "The length of each trajectory of HMC.",
                           .takes = Takes::Live,
                           .common = true});

const Key<double> kNonCentring(
    {.key = "walk.non_centring",
     .label = "Non-centring",
     .fallback = 0.0,
     .most = 1,
     .help = "The sampler moves z in place of x, where x = z exp(this × y / 2). At 1, z and y are "
             "independent.",
     .takes = Takes::Live,
     .common = true,
     .slider = true,
     .applies = [](const Settings& all) { return densityChoiceOf(all).value == "funnel"; }});

double TemperedDensity::logBeyond(Vec2 at) const {
    // The second term is the logarithm of the Jacobian, which is not tempered.
    const double value = beta_ * density_->log(toPlane(at)) + stretch_ * at.y;
    return std::isfinite(value) ? value : -HUGE_VAL;
}

Vec2 TemperedDensity::gradient(Vec2 at) const {
    const Vec2 h = 1e-6 * (box().high - box().low);
    const auto slope = [&](Vec2 along, double length) {
        const double value = (logBeyond(at + along) - logBeyond(at - along)) / (2 * length);
        return std::isfinite(value) ? value : 0;
    };
    return {slope({h.x, 0}, h.x), slope({0, h.y}, h.y)};
}

Transition tested(Transition move, const TemperedDensity& target, QuickRandom& random) {
    move.logFrom = target.logBeyond(move.from);
    move.logProposed = target.log(move.proposed);
    const double logRatio = move.logProposed - move.logFrom + move.logCorrection;
    move.chance = std::isnan(logRatio) ? 0 : std::exp(std::min(0.0, logRatio));
    move.uniform = random.uniform();
    move.outcome = move.uniform < move.chance ? Transition::Accepted : Transition::Rejected;
    move.to = move.outcome == Transition::Accepted ? move.proposed : move.from;
    return move;
}

std::span<const WalkMethod> walkMethods() {
    static const std::array kMethods{
        TEMPERA_LISTED(WalkMethod, metropolisMethod), TEMPERA_LISTED(WalkMethod, planeGibbsMethod),
        TEMPERA_LISTED(WalkMethod, malaMethod),       TEMPERA_LISTED(WalkMethod, hmcMethod),
        TEMPERA_LISTED(WalkMethod, nutsMethod),
    };
    return kMethods;
}

const WalkMethod& walkMethodOf(const Settings& settings) {
    return *std::ranges::find(walkMethods(), settings[kWalkMethod],
                              [](const WalkMethod& method) { return method.choice.value; });
}

Keys walkMethodKeys() {
    std::vector<Choice> choices;
    std::vector<Alternative> alternatives;
    for (const WalkMethod& method : walkMethods()) {
        choices.push_back(method.choice);
        alternatives.push_back({whenIs(kWalkMethod, method.choice.value), method.keys});
    }
    return joined({{withChoices(kWalkMethod, choices)}, merged(alternatives)});
}

}  // namespace tempera
