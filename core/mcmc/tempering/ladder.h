#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mcmc/tempering/ladder_tuner.h"
#include "mcmc/tempering/particle_paths.h"
#include "mcmc/tempering/round_trips.h"
#include "numeric/random.h"
#include "record/history.h"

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

    // Proposes swaps between neighbours, and calls swapStates(a, b) for those that are accepted.
    // True if the betas have changed.
    template <class Energy, class Swap>
    bool scan(const Energy& energyOf, const Swap& swapStates) {
        return scan(energyOf, swapStates, [](int, int, double, bool) {});
    }

    // The same, with a call of log(a, b, chance, accepted) before each swap or refusal.
    template <class Energy, class Swap, class WorkerLog>
    bool scan(const Energy& energyOf, const Swap& swapStates, const WorkerLog& log) {
        for (int replica = 0; replica < replicas(); ++replica)
            energies_[replica] = energyOf(replica);
        for (int ladder = 0; ladder < ladders_; ++ladder) {
            for (int rung = firstRungOfScan(ladder); rung + 1 < rungs(); rung += 2) {
                const int colder = rung * ladders_ + ladder;
                const int hotter = colder + ladders_;
                // Desjardins and others 2010, equation 4.
                const double logRatio =
                    (betas_[rung] - betas_[rung + 1]) * (energies_[colder] - energies_[hotter]);
                const double chance = logRatio >= 0 ? 1 : std::exp(logRatio);
                countTry(rung, chance);
                const bool accepted = logRatio >= 0 || streams_[ladder].chance(chance);
                log(colder, hotter, chance, accepted);
                if (accepted) {
                    ++accepted_[rung];
                    std::swap(particles_[colder], particles_[hotter]);
                    swapStates(colder, hotter);
                }
            }
        }
        return endScan();
    }

    const std::vector<double>& betas() const { return betas_; }
    // For each pair of neighbours, over all ladders.
    const std::vector<std::int64_t>& tried() const { return tried_; }
    const std::vector<std::int64_t>& accepted() const { return accepted_; }
    // The mean probability of acceptance over about the last kTriesAveraged tries.
    const std::vector<double>& recentAcceptance() const { return recentAcceptance_; }
    std::int64_t roundTrips() const { return roundTrips_.completed; }
    // For each recent scan of the first ladder, the particle on each rung. A particle is named for
    // the rung that it started on.
    Array recentScans() const { return history_.toArray(); }
    // Likewise, the energy on each rung before the swaps.
    Array recentEnergies() const { return energyHistory_.toArray(); }
    const ParticlePaths& paths() const { return paths_; }

    void archive(const Archive& archive);

private:
    int firstRungOfScan(int ladder);
    void countTry(int pair, double chance);
    bool endScan();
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
    History<float> energyHistory_;
    ParticlePaths paths_;
    std::optional<LadderTuner> tuner_;
};

}  // namespace tempera
