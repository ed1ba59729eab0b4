#pragma once

#include "kinds/rbm/methods/negative_phase.h"
#include "kinds/rbm/stack/layers.h"
#include "kinds/rbm/training/trainer.h"
#include "record/report.h"

namespace tempera {

namespace series {
inline constexpr const char* kSwapAcceptance = "swap_acceptance";
inline constexpr const char* kRoundTrips = "round_trips";
inline constexpr const char* kRoundTripRate = "round_trips_per_1000_sweeps";
inline constexpr const char* kLowestSwapAcceptance = "lowest_swap_acceptance";
inline constexpr const char* kBarrier = "barrier";
inline constexpr const char* kSuggestedReplicas = "suggested_replicas";
inline constexpr const char* kTripAcceptance = "trip_acceptance";
}  // namespace series

inline constexpr int kEnergyBins = 16;

namespace frames {
extern const Frame<double> kBetas;
extern const Frame<std::uint8_t> kLadderStates;
extern const Frame<std::uint16_t> kSwaps;
extern const Frame<std::int64_t> kSwapCounts;
extern const Frame<std::int64_t> kFlow;
extern const Frame<std::int64_t> kStays;
extern const Frame<float> kTripTimes;
extern const Frame<float> kEnergyHistograms;
}  // namespace frames

FrameTypes ladderFrames();

// Reports on the swaps or the trips of a tempered sampler, and does nothing for the other methods.
class SwapRecorder {
public:
    explicit SwapRecorder(const Trainer& trainer) { adapt(trainer); }

    void adapt(const Trainer& trainer);  // After a change of sampler, all counts start again.
    void addTo(Report& report, const Trainer& trainer, const Layers& below);
    void archive(const Archive& archive);

private:
    void addAcceptance(Report& report, const Ladder& ladder) const;
    void addTrips(Report& report, const Tally& trips);

    std::vector<std::int64_t> triedAtPoint_;
    std::vector<std::int64_t> acceptedAtPoint_;
    Tally tripsAtPoint_;
};

}  // namespace tempera
