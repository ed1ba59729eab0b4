#pragma once

#include "rbm/trainer.h"
#include "record/report.h"

namespace tempera {

// Reports on the ladder of a tempered sampler, and does nothing for the other methods.
class SwapWatcher {
public:
    explicit SwapWatcher(const Trainer& trainer) { adapt(trainer, 0); }

    // After a change of sampler. Round trips go on from `roundTripsSoFar`.
    void adapt(const Trainer& trainer, std::int64_t roundTripsSoFar);
    std::int64_t roundTrips(const Trainer& trainer) const;
    void addTo(Report& report, const Trainer& trainer);
    void archive(const Archive& archive);

private:
    double acceptanceSincePoint(const Ladder& ladder) const;

    std::vector<std::int64_t> triedAtPoint_;
    std::vector<std::int64_t> acceptedAtPoint_;
    std::int64_t earlierRoundTrips_ = 0;
};

}  // namespace tempera
