#include "kinds/rbm/recorders/swap_recorder.h"

#include "kinds/rbm/methods/ladder_settings.h"
#include "kinds/rbm/recorders/pictures.h"

namespace tempera {
namespace {

std::int64_t rungCount(const FrameSource& source) {
    return isTempered(source.settings) ? rungsOf(source.settings) : FrameAxis::kNone;
}

std::int64_t particlesFollowed(const FrameSource& source) {
    const int rungs = rungsOf(source.settings);
    return divideRoundingUp(rungs, ParticlePaths::strideFor(rungs));
}

Tensor<float> energyHistogramsOf(const Tensor<float>& energies) {
    constexpr int kWidth = 2 + kEnergyBins;
    const int scans = energies.extent(0);
    const int rungs = energies.extent(1);
    std::vector<float> table(static_cast<std::size_t>(rungs) * kWidth);
    std::vector<float> column(scans);
    for (int rung = 0; rung < rungs && scans > 0; ++rung) {
        for (int scan = 0; scan < scans; ++scan) column[scan] = energies.row(scan)[rung];
        const auto row = std::span(table).subspan(static_cast<std::size_t>(rung) * kWidth, kWidth);
        const auto [least, most] = std::ranges::minmax(column);
        row[0] = least;
        row[1] = most;
        for (const float energy : column) {
            const float place = (energy - least) / (most - least) * kEnergyBins;
            const int bin =
                place >= 0 ? static_cast<int>(std::min<float>(place, kEnergyBins - 1)) : 0;
            row[2 + bin] += 1 / static_cast<float>(scans);
        }
    }
    return {{rungs, kWidth}, std::move(table)};
}

}  // namespace

const Frame<double> frames::kBetas("betas", {{"rung", rungCount}}, "The ladder as it stands.");
const Frame<std::uint8_t> frames::kLadderStates(
    "ladder_states", {{"rung", rungCount}, pictureAxis()},
    "The first ladder's replicas, coded like `samples`.");
const Frame<std::uint16_t> frames::kSwaps(
    "swaps", {{"scan"}, {"rung", rungCount}},
    "The particle there, in the last 400 scans of the first ladder.",
    [](const auto& frame, const FrameSource& /*source*/) {
        return areBelow(frame.values, frame.extent(1));
    });
const Frame<std::int64_t> frames::kSwapCounts(
    "swap_counts",
    {{"tried, accepted", 2},
     {"pair", +[](const FrameSource& source) { return rungCount(source) - 1; }}},
    "Swaps since the sampler last changed.", areCounts);
const Frame<std::int64_t> frames::kFlow("flow", {{"from cold, from hot", 2}, {"rung", rungCount}},
                                        "Visits by particles, by the end that they last touched.",
                                        areCounts);
const Frame<std::int64_t> frames::kStays(
    "stays", {{"particle", particlesFollowed}, {"rung", rungCount}},
    "Scans spent there, for up to 50 evenly spaced particles of the first ladder.", areCounts);
const Frame<float> frames::kTripTimes("trip_times", {{"trip", FrameAxis::kAny}},
                                      "The scans that each of the last 1,000 round trips took.",
                                      [](const auto& frame, const FrameSource& source) {
                                          return isTempered(source.settings) &&
                                                 std::ranges::all_of(frame.values, [](float scans) {
                                                     return scans >= 1 && scans < 0x1p50F;
                                                 });
                                      });
const Frame<float> frames::kEnergyHistograms(
    "energy_histograms", {{"rung", rungCount}, {"column", 2 + kEnergyBins}},
    "The least and the greatest energy of the last 400 scans, and the shares of the bins between.");

FrameTypes ladderFrames() {
    return {frames::kBetas, frames::kLadderStates, frames::kSwaps,     frames::kSwapCounts,
            frames::kFlow,  frames::kStays,        frames::kTripTimes, frames::kEnergyHistograms};
}

void SwapRecorder::adapt(const Trainer& trainer) {
    const Ladder* ladder = trainer.sampler().ladder();
    triedAtPoint_.assign(ladder ? ladder->tried().size() : 0, 0);
    acceptedAtPoint_ = triedAtPoint_;
    tripsAtPoint_ = {};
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
    report.values[series::kSwapAcceptance] = pairs == 0 ? undefined : sum / pairs;

    const std::vector<double>& shares = ladder.recentAcceptance();
    const double barrier = ladder.rungs() - 1 - std::accumulate(shares.begin(), shares.end(), 0.0);
    const bool allTried = std::ranges::min(ladder.tried()) > 0;
    report.values[series::kLowestSwapAcceptance] = allTried ? std::ranges::min(shares) : undefined;
    report.values[series::kBarrier] = allTried ? barrier : undefined;
    report.values[series::kSuggestedReplicas] = allTried ? suggestedReplicas(barrier) : undefined;
}

void SwapRecorder::addTrips(Report& report, const Tally& trips) {
    // With none tried, this is 0 / 0.
    report.values[series::kTripAcceptance] =
        static_cast<double>(trips.accepted - tripsAtPoint_.accepted) /
        static_cast<double>(trips.tried - tripsAtPoint_.tried);
    if (report.lasting) tripsAtPoint_ = trips;
}

void SwapRecorder::addTo(Report& report, const Trainer& trainer, const Layers& below) {
    if (const Tally* trips = trainer.sampler().trips()) addTrips(report, *trips);
    const Ladder* ladder = trainer.sampler().ladder();
    if (!ladder) return;
    addAcceptance(report, *ladder);
    report.set(frames::kBetas, {{ladder->rungs()}, ladder->betas()});
    report.set(frames::kFlow, ladder->paths().flow());
    report.set(frames::kStays, ladder->paths().stays());
    report.set(frames::kTripTimes, ladder->paths().tripTimes());
    report.set(frames::kEnergyHistograms, energyHistogramsOf(ladder->recentEnergies()));
    report.values[series::kRoundTrips] = static_cast<double>(ladder->roundTrips());
    report.values[series::kRoundTripRate] = 1000 * static_cast<double>(ladder->roundTrips()) /
                                            static_cast<double>(ladder->scans()) /
                                            ladder->replicas();
    report.set(frames::kSwaps, ladder->recentScans());
    std::vector<std::int64_t> counts = ladder->tried();
    counts.insert(counts.end(), ladder->accepted().begin(), ladder->accepted().end());
    report.set(frames::kSwapCounts, {{2, ladder->rungs() - 1}, std::move(counts)});
    report.set(frames::kLadderStates,
               picturesOfChains(trainer.model(), below, trainer.sampler().chains(), ladder->rungs(),
                                trainer.sampler().options().chains));
    if (report.lasting) {
        triedAtPoint_ = ladder->tried();
        acceptedAtPoint_ = ladder->accepted();
    }
}

void SwapRecorder::archive(const Archive& archive) {
    archive.field("tried", triedAtPoint_);
    archive.field("accepted", acceptedAtPoint_);
    if (archive.lacks("trips_tried")) return;
    archive.counter("trips_tried", tripsAtPoint_.tried);
    archive.counter("trips_accepted", tripsAtPoint_.accepted);
}

}  // namespace tempera
