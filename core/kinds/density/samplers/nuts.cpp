#include <deque>

#include "kinds/density/samplers/leapfrog.h"

// The No-U-Turn sampler (Hoffman and Gelman 2014), which picks its next point from the whole
// trajectory by weight (Betancourt 2017).
namespace tempera {
namespace {

class Trajectory {
public:
    // A stretch of the trajectory, with one of its points drawn by weight.
    struct Tree {
        Puck earliest;
        Puck latest;
        Vec2 chosen;
        double weight = 0;  // The sum of exp(-energy error).
        bool mustStop = false;

        bool turnsBack() const {
            const Vec2 span = latest.position - earliest.position;
            return dot(span, earliest.momentum) < 0 || dot(span, latest.momentum) < 0;
        }
        void join(const Tree& next, bool forwards) {
            (forwards ? latest : earliest) = forwards ? next.latest : next.earliest;
            weight += next.weight;
            mustStop = turnsBack();
        }
    };

    Trajectory(const TemperedDensity& target, const Puck& start, double step, QuickRandom& random)
        : path{start.position},
          target_(&target),
          random_(&random),
          step_(step),
          energy_(start.energy(target)) {}

    // 2^depth further steps from one end of a tree.
    Tree grow(const Tree& from, bool forwards, int depth) {
        if (depth == 0) return leap(forwards ? from.latest : from.earliest, forwards);
        Tree tree = grow(from, forwards, depth - 1);
        if (tree.mustStop) return tree;
        const Tree next = grow(tree, forwards, depth - 1);
        if (next.mustStop) return next;
        tree.join(next, forwards);
        if (random_->uniform() * tree.weight < next.weight) tree.chosen = next.chosen;
        return tree;
    }

    std::deque<Vec2> path;
    double chances = 0;  // Summed over the points, each as if it were HMC's proposal.
    bool diverged = false;

private:
    Tree leap(Puck puck, bool forwards) {
        puck.leapfrog(*target_, forwards ? step_ : -step_);
        forwards ? path.push_back(puck.position) : path.push_front(puck.position);
        const double error = puck.energy(*target_) - energy_;
        diverged = !(error < Puck::kMostEnergyError);
        const bool counts = !diverged && target_->box().contains(target_->toPlane(puck.position));
        const double weight = counts ? std::exp(std::min(-error, 600.0)) : 0;
        chances += std::min(1.0, weight);
        return {puck, puck, puck.position, weight, diverged};
    }

    const TemperedDensity* target_;
    QuickRandom* random_;
    double step_;
    double energy_;
};

Transition nutsStep(const TemperedDensity& target, Vec2 from, const WalkTuning& tuning,
                    QuickRandom& random) {
    constexpr int kMostDoublings = 10;
    const Puck start = Puck::kicked(target, from, random);
    Trajectory trajectory(target, start, tuning.step, random);
    Trajectory::Tree tree{start, start, from, 1};
    for (int depth = 0; depth < kMostDoublings && !tree.mustStop; ++depth) {
        const bool forwards = random.chance(0.5);
        const Trajectory::Tree next = trajectory.grow(tree, forwards, depth);
        if (next.mustStop) break;
        if (random.uniform() * tree.weight < next.weight) tree.chosen = next.chosen;
        tree.join(next, forwards);
    }
    const auto leaps = static_cast<int>(trajectory.path.size()) - 1;
    const Transition::Outcome usual =
        tree.chosen == from ? Transition::Rejected : Transition::Accepted;
    return {.from = from,
            .proposed = tree.chosen,
            .path = {trajectory.path.begin(), trajectory.path.end()},
            .chance = trajectory.chances / leaps,
            .outcome = trajectory.diverged ? Transition::Diverged : usual,
            .to = tree.chosen,
            .evaluations = leaps};
}

}  // namespace

WalkMethod nutsMethod() {
    return {{"nuts", "NUTS"}, nutsStep, {kStepSize, kNonCentring}, 0.15};
}

}  // namespace tempera
