#pragma once

#include "kinds/rbm/training/trainer.h"
#include "record/report.h"

namespace tempera {

// Reports on the swaps or the trips of a tempered sampler, and does nothing for the other methods.
class SwapRecorder {
public:
    explicit SwapRecorder(const Trainer& trainer) { adapt(trainer, 0); }

    // After a change of sampler. Round trips go on from `roundTripsSoFar`.
    void adapt(const Trainer& trainer, std::int64_t roundTripsSoFar);
    std::int64_t roundTrips(const Trainer& trainer) const;
    void addTo(Report& report, const Trainer& trainer);
    void archive(const Archive& archive);

private:
    void addAcceptance(Report& report, const Ladder& ladder) const;
    void addTrips(Report& report, const Tally& trips);

    std::vector<std::int64_t> triedAtPoint_;
    std::vector<std::int64_t> acceptedAtPoint_;
    std::int64_t earlierRoundTrips_ = 0;
    Tally tripsAtPoint_;
};

}  // namespace tempera
