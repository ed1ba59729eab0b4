#include "rbm/ladder.h"

namespace tempera {

std::vector<double> evenBetas(int rungs, double hottest) {
    std::vector<double> betas(rungs);
    for (int rung = 0; rung < rungs; ++rung) {
        betas[rung] = std::lerp(1.0, hottest, rung / (rungs - 1.0));
    }
    return betas;
}

std::vector<double> geometricBetas(int rungs, double hottest) {
    std::vector<double> betas(rungs);
    for (int rung = 0; rung < rungs; ++rung) betas[rung] = std::pow(hottest, rung / (rungs - 1.0));
    return betas;
}

Ladder::Ladder(std::vector<double> betas, int ladders, SwapOrder order, StreamKey key)
    : betas_(std::move(betas)),
      ladders_(ladders),
      order_(order),
      particles_(replicas()),
      tried_(rungs() - 1),
      accepted_(rungs() - 1),
      roundTrips_(replicas()),
      history_(kScansKept, {rungs()}) {
    key.purpose = Purpose::Swaps;
    for (int ladder = 0; ladder < ladders; ++ladder) {
        key.index = ladder;
        streams_.emplace_back(key);
    }
    for (int replica = 0; replica < replicas(); ++replica) {
        particles_[replica] = static_cast<std::uint16_t>(replica / ladders);
    }
    followParticles();
}

int Ladder::firstRungOfScan(int ladder) {
    return order_ == SwapOrder::Random ? streams_[ladder].below(2) : static_cast<int>(scans_ % 2);
}

void Ladder::followParticles() {
    const int firstHot = replicas() - ladders_;
    for (int ladder = 0; ladder < ladders_; ++ladder) {
        roundTrips_.seenAtColdEnd(particles_[ladder] * ladders_ + ladder);
        roundTrips_.seenAtHotEnd(particles_[firstHot + ladder] * ladders_ + ladder);
    }
    std::size_t replica = 0;
    for (std::uint16_t& particle : history_.next()) {
        particle = particles_[replica];
        replica += ladders_;
    }
}

void Ladder::archive(const Archive& archive) {
    std::vector<std::uint64_t> draws;
    draws.reserve(streams_.size());
    for (Random& stream : streams_) draws.push_back(stream.draws());
    archive.field("draws", draws);
    for (int ladder = 0; ladder < ladders_; ++ladder) streams_[ladder].draws() = draws[ladder];

    archive.field("particles", particles_);
    archive.require("particles", std::ranges::max(particles_) < rungs());
    archive.field("tried", tried_);
    archive.field("accepted", accepted_);
    archive.counter("scans", scans_);
    archive.field("legs", roundTrips_.legs);
    archive.counter("round_trips", roundTrips_.completed);
    history_.archive(archive.section("history"));
}

}  // namespace tempera
