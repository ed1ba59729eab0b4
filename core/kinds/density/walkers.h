#pragma once

#include "kinds/density/quadrature.h"
#include "kinds/density/samplers/transition.h"
#include "mcmc/tempering/ladder.h"

namespace tempera {

extern const Key<int> kWalkTemperatures;
extern const Key<int> kWalkChains;

// The keys under [walk].
Keys walkKeys();

// Chains on the plane, each a walker or a ladder of them.
class PlaneWalkers {
public:
    PlaneWalkers(const Settings& settings, StreamKey key);

    // Apart from each other, but where the density is.
    void start(const Settings& settings, const Quadrature& exact);
    // Each walker goes on from where the other's cold one of its chain is.
    void takeOver(const PlaneWalkers& previous);
    void advance();

    const Density& density() const { return density_; }
    int chains() const { return chains_; }
    const std::vector<double>& betas() const { return betas_; }
    Vec2 position(int chain, int rung = 0) const { return positions_[rung * chains_ + chain]; }
    // Of the cold walkers in the last step, before any swap.
    const std::vector<Transition>& moves() const { return moves_; }
    std::int64_t evaluations() const { return evaluations_; }
    const std::optional<Ladder>& ladder() const { return ladder_; }

    void archive(const Archive& archive);

private:
    Density density_;
    const WalkMethod* method_;
    WalkTuning tuning_;
    double stretch_;
    int chains_;
    std::vector<double> betas_{1.0};
    QuickRandom random_;
    std::vector<Vec2> positions_;  // Numbered as a Ladder's replicas.
    std::vector<Transition> moves_;
    std::int64_t evaluations_ = 0;
    std::optional<Ladder> ladder_;
};

// Throws InputError if the chosen start is outside the box, or where the density is zero.
void checkStart(const Settings& settings, const Density& density);

}  // namespace tempera
