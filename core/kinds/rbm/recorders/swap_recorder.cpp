#include "kinds/rbm/recorders/swap_recorder.h"

#include "kinds/rbm/rbm_tracks.h"
#include "kinds/rbm/recorders/pictures.h"

namespace tempera {
namespace {

Array energyHistogramsOf(const Array& energies) {
    constexpr int kWidth = 2 + tracks::kEnergyBins;
    const int scans = energies.extent(0);
    const int rungs = energies.extent(1);
    std::vector<float> table(static_cast<std::size_t>(rungs) * kWidth);
    std::vector<float> column(scans);
    for (int rung = 0; rung < rungs && scans > 0; ++rung) {
        for (int scan = 0; scan < scans; ++scan) column[scan] = energies.row<float>(scan)[rung];
        const auto row = std::span(table).subspan(static_cast<std::size_t>(rung) * kWidth, kWidth);
        const auto [least, most] = std::ranges::minmax(column);
        row[0] = least;
        row[1] = most;
        for (const float energy : column) {
            const float place = (energy - least) / (most - least) * tracks::kEnergyBins;
            const int bin =
                place >= 0 ? static_cast<int>(std::min<float>(place, tracks::kEnergyBins - 1)) : 0;
            row[2 + bin] += 1 / static_cast<float>(scans);
        }
    }
    return {{rungs, kWidth}, std::move(table)};
}

}  // namespace

void SwapRecorder::adapt(const Trainer& trainer, std::int64_t roundTripsSoFar) {
    const Ladder* ladder = trainer.sampler().ladder();
    triedAtPoint_.assign(ladder ? ladder->tried().size() : 0, 0);
    acceptedAtPoint_ = triedAtPoint_;
    earlierRoundTrips_ = roundTripsSoFar;
    tripsAtPoint_ = {};
}

std::int64_t SwapRecorder::roundTrips(const Trainer& trainer) const {
    const Ladder* ladder = trainer.sampler().ladder();
    return earlierRoundTrips_ + (ladder ? ladder->roundTrips() : 0);
}

void SwapRecorder::addAcceptance(Report& report, const Ladder& ladder) const {
    const double undefined = std::numeric_limits<double>::quiet_NaN();
    double sum = 0;
    int pairs = 0;
    for (std::size_t pair = 0; pair < triedAtPoint_.size(); ++pair) {
        if (const std::int64_t tried = ladder.tried()[pair] - triedAtPoint_[pair]; tried > 0) {
            sum += static_cast<double>(ladder.accepted()[pair] - acceptedAtPoint_[pair]) /
                   static_cast<double>(tried);
            ++pairs;
        }
    }
    report.values[tracks::kSwapAcceptance] = pairs == 0 ? undefined : sum / pairs;

    const std::vector<double>& shares = ladder.recentAcceptance();
    const double barrier = ladder.rungs() - 1 - std::accumulate(shares.begin(), shares.end(), 0.0);
    const bool allTried = std::ranges::min(ladder.tried()) > 0;
    report.values[tracks::kLowestSwapAcceptance] = allTried ? std::ranges::min(shares) : undefined;
    report.values[tracks::kBarrier] = allTried ? barrier : undefined;
    report.values[tracks::kSuggestedReplicas] = allTried ? suggestedReplicas(barrier) : undefined;
}

void SwapRecorder::addTrips(Report& report, const Tally& trips) {
    // With none tried, this is 0 / 0.
    report.values[tracks::kTripAcceptance] =
        static_cast<double>(trips.accepted - tripsAtPoint_.accepted) /
        static_cast<double>(trips.tried - tripsAtPoint_.tried);
    if (report.lasting) tripsAtPoint_ = trips;
}

void SwapRecorder::addTo(Report& report, const Trainer& trainer) {
    if (const Tally* trips = trainer.sampler().trips()) addTrips(report, *trips);
    const Ladder* ladder = trainer.sampler().ladder();
    if (!ladder) return;
    addAcceptance(report, *ladder);
    report.frames[tracks::kBetas] = {{ladder->rungs()}, ladder->betas()};
    report.frames[tracks::kFlow] = ladder->paths().flow();
    report.frames[tracks::kStays] = ladder->paths().stays();
    report.frames[tracks::kTripTimes] = ladder->paths().tripTimes();
    report.frames[tracks::kEnergyHistograms] = energyHistogramsOf(ladder->recentEnergies());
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

void SwapRecorder::archive(const Archive& archive) {
    archive.field("tried", triedAtPoint_);
    archive.field("accepted", acceptedAtPoint_);
    archive.counter("earlier_round_trips", earlierRoundTrips_);
    if (archive.lacks("trips_tried")) return;
    archive.counter("trips_tried", tripsAtPoint_.tried);
    archive.counter("trips_accepted", tripsAtPoint_.accepted);
}

}  // namespace tempera
