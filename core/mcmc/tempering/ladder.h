#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "mcmc/tempering/ladder_tuner.h"
#include "mcmc/tempering/particle_paths.h"
#include "mcmc/tempering/round_trips.h"
#include "numeric/random.h"

namespace tempera {

// Inverse temperatures from 1 down to `hottest`.
std::vector<double> evenBetas(int rungs, double hottest);
std::vector<double> geometricBetas(int rungs, double hottest);

// Whether a scan tries the even or the odd pairs: in turn, or by a fair coin.
enum class SwapOrder : std::uint8_t { Alternating, Random };

// The swaps of parallel tempering, for one or more ladders with the same betas. It knows energies,
// not states. Replica `rung * ladders + ladder` comes in that order, so the cold ones are first.
class Ladder {
public:
    static constexpr int kScansKept = 400;
    static constexpr std::int64_t kTriesAveraged = 250;

    // With a `tuningRound`, it respaces itself, in the end after every so many scans.
    Ladder(std::vector<double> betas, int ladders, SwapOrder order, StreamKey key,
           std::int64_t tuningRound = 0);

    int rungs() const { return static_cast<int>(betas_.size()); }
    int replicas() const { return rungs() * ladders_; }

    struct Replica {
        int row = 0;  // Its number.
        int rung = 0;
        int ladder = 0;
        double beta = 0;
        double energy = 0;
    };
    struct Pair {
        Replica cold;
        Replica hot;
    };

    // A scan tries each of these pairs of neighbours with accepts(), and then calls endScan().
    template <class Energy>
    std::span<const Pair> pairsOfThisScan(const Energy& energyOf) {
        for (int replica = 0; replica < replicas(); ++replica)
            energies_[replica] = energyOf(replica);
        return choosePairs();
    }
    // The Metropolis test of a swap between this replica and the next hotter one.
    bool accepts(const Replica& cold, double logRatio);
    bool endScan();  // True if the betas have changed.

    // A whole scan, which calls swapStates(a, b) for the swaps that are accepted.
    template <class Energy, class Swap>
    bool scan(const Energy& energyOf, const Swap& swapStates) {
        for (const auto& [cold, hot] : pairsOfThisScan(energyOf)) {
            if (accepts(cold, (cold.beta - hot.beta) * (cold.energy - hot.energy)))
                swapStates(cold.row, hot.row);
        }
        return endScan();
    }

    // If set, it hears of each test before the states are swapped.
    std::function<void(const Replica& cold, double chance, bool accepted)> onSwapTried;

    const std::vector<double>& betas() const { return betas_; }
    // For each pair of neighbours, over all ladders.
    const std::vector<std::int64_t>& tried() const { return tried_; }
    const std::vector<std::int64_t>& accepted() const { return accepted_; }
    // The mean probability of acceptance over about the last kTriesAveraged tries.
    const std::vector<double>& recentAcceptance() const { return recentAcceptance_; }
    std::int64_t scans() const { return scans_; }
    std::int64_t roundTrips() const { return roundTrips_.completed; }
    // For each recent scan of the first ladder, the particle on each rung. A particle is named for
    // the rung that it started on.
    Tensor<std::uint16_t> recentScans() const { return history_.toTensor(); }
    // Likewise, the energy on each rung before the swaps.
    Tensor<float> recentEnergies() const { return energyHistory_.toTensor(); }
    const ParticlePaths& paths() const { return paths_; }

    void archive(const Archive& archive);

private:
    std::span<const Pair> choosePairs();
    void followParticles();

    std::vector<double> betas_;
    int ladders_;
    SwapOrder order_;
    std::vector<Random> streams_;
    std::vector<std::uint16_t> particles_;
    std::vector<std::int64_t> tried_;
    std::vector<std::int64_t> accepted_;
    std::vector<double> recentAcceptance_;
    std::int64_t scans_ = 0;
    RoundTrips roundTrips_;
    History<std::uint16_t> history_;
    std::vector<double> energies_;
    std::vector<Pair> pairs_;
    History<float> energyHistory_;
    ParticlePaths paths_;
    std::optional<LadderTuner> tuner_;
};

}  // namespace tempera
