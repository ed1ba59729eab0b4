#include "kinds/density/samplers/transition.h"

// Gibbs sampling: x given y, and then y given x. A typed density has no conditionals in closed
// form, so each is tabulated, and a Metropolis-Hastings test removes the table's error (Ritter and
// Tanner 1992; Tierney 1994).
namespace tempera {
namespace {

// A density along a line through the box, whose logarithm is linear between equal steps.
class Conditional {
public:
    static constexpr int kPieces = 96;

    template <class Log>
    explicit Conditional(const Log& logAt) {
        for (int node = 0; node <= kPieces; ++node) logs_[node] = logAt(1.0 * node / kPieces);
        // The floor lets it propose what lies between two nodes of no density.
        const double top = std::fmax(std::ranges::max(logs_), -1e300);
        for (double& value : logs_) value = std::max(value - top, -30.0);
        double sum = 0;
        for (int piece = 0; piece < kPieces; ++piece) {
            const double rise = logs_[piece + 1] - logs_[piece];
            below_[piece] = sum +=
                std::exp(logs_[piece]) * (rise == 0 ? 1 : std::expm1(rise) / rise);
        }
    }

    // Places are shares of the line.
    double draw(QuickRandom& random) const {
        const auto piece =
            std::ranges::lower_bound(below_, random.uniform() * below_.back()) - below_.begin();
        const double rise = logs_[piece + 1] - logs_[piece];
        const double u = random.uniform();
        const double within = rise == 0 ? u : std::log1p(u * std::expm1(rise)) / rise;
        return (static_cast<double>(piece) + within) / kPieces;
    }

    double log(double place) const {
        const int piece = std::clamp(static_cast<int>(place * kPieces), 0, kPieces - 1);
        return std::lerp(logs_[piece], logs_[piece + 1], place * kPieces - piece);
    }

private:
    std::array<double, kPieces + 1> logs_{};
    std::array<double, kPieces> below_{};
};

Transition drawCoordinate(const TemperedDensity& target, Vec2 from, double Vec2::* coordinate,
                          QuickRandom& random) {
    const Bounds& box = target.box();
    const auto moved = [&](double share) {
        Vec2 at = from;
        at.*coordinate = std::lerp(box.low.*coordinate, box.high.*coordinate, share);
        return at;
    };
    const Conditional table([&](double share) { return target.logBeyond(moved(share)); });
    const double place = table.draw(random);
    return tested({.from = from,
                   .proposed = moved(place),
                   .logCorrection = table.log(box.sharesOf(from).*coordinate) - table.log(place)},
                  target, random);
}

Transition gibbsStep(const TemperedDensity& target, Vec2 from, const WalkTuning& /*tuning*/,
                     QuickRandom& random) {
    const Transition across = drawCoordinate(target, from, &Vec2::x, random);
    const Transition up = drawCoordinate(target, across.to, &Vec2::y, random);
    return {.from = from,
            .proposed = up.to,
            .path = {from, across.to, up.to},
            .chance = (across.chance + up.chance) / 2,
            .outcome = up.to == from ? Transition::Rejected : Transition::Accepted,
            .to = up.to,
            .evaluations = 2 * (Conditional::kPieces + 2)};
}

}  // namespace

WalkMethod planeGibbsMethod() {
    return {{"gibbs", "Gibbs"}, gibbsStep};
}

}  // namespace tempera
