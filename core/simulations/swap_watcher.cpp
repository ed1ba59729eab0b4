#include "simulations/swap_watcher.h"

#include "simulations/pictures.h"
#include "simulations/rbm_tracks.h"

namespace tempera {

void SwapWatcher::adapt(const Trainer& trainer, std::int64_t roundTripsSoFar) {
    const Ladder* ladder = trainer.sampler().ladder();
    triedAtPoint_.assign(ladder ? ladder->tried().size() : 0, 0);
    acceptedAtPoint_ = triedAtPoint_;
    earlierRoundTrips_ = roundTripsSoFar;
}

std::int64_t SwapWatcher::roundTrips(const Trainer& trainer) const {
    const Ladder* ladder = trainer.sampler().ladder();
    return earlierRoundTrips_ + (ladder ? ladder->roundTrips() : 0);
}

double SwapWatcher::acceptanceSincePoint(const Ladder& ladder) const {
    double sum = 0;
    int pairs = 0;
    for (std::size_t pair = 0; pair < triedAtPoint_.size(); ++pair) {
        if (const std::int64_t tried = ladder.tried()[pair] - triedAtPoint_[pair]; tried > 0) {
            sum += static_cast<double>(ladder.accepted()[pair] - acceptedAtPoint_[pair]) /
                   static_cast<double>(tried);
            ++pairs;
        }
    }
    return pairs == 0 ? std::numeric_limits<double>::quiet_NaN() : sum / pairs;
}

void SwapWatcher::addTo(Report& report, const Trainer& trainer) {
    const Ladder* ladder = trainer.sampler().ladder();
    if (!ladder) return;
    report.values[tracks::kSwapAcceptance] = acceptanceSincePoint(*ladder);
    report.values[tracks::kRoundTrips] = static_cast<double>(roundTrips(trainer));
    report.frames[tracks::kSwaps] = ladder->recentScans();
    std::vector<std::int64_t> counts = ladder->tried();
    counts.insert(counts.end(), ladder->accepted().begin(), ladder->accepted().end());
    report.frames[tracks::kSwapCounts] = {{2, ladder->rungs() - 1}, std::move(counts)};
    report.frames[tracks::kLadderStates] =
        picturesOfChains(trainer.model(), trainer.sampler().chains(), ladder->rungs(),
                         trainer.options().sampler.chains);
    if (report.lasting) {
        triedAtPoint_ = ladder->tried();
        acceptedAtPoint_ = ladder->accepted();
    }
}

void SwapWatcher::archive(const Archive& archive) {
    archive.field("tried", triedAtPoint_);
    archive.field("accepted", acceptedAtPoint_);
    archive.counter("earlier_round_trips", earlierRoundTrips_);
}

}  // namespace tempera
