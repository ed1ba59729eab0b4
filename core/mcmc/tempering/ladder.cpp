#include "mcmc/tempering/ladder.h"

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

Ladder::Ladder(std::vector<double> betas, int ladders, SwapOrder order, StreamKey key,
               std::int64_t tuningRound)
    : betas_(std::move(betas)),
      ladders_(ladders),
      order_(order),
      particles_(replicas()),
      tried_(rungs() - 1),
      accepted_(rungs() - 1),
      recentAcceptance_(rungs() - 1),
      roundTrips_(replicas()),
      history_(kScansKept, {rungs()}),
      energies_(replicas()),
      energyHistory_(kScansKept, {rungs()}),
      paths_(rungs(), ladders) {
    if (tuningRound > 0) tuner_.emplace(rungs() - 1, tuningRound);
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

std::span<const Ladder::Pair> Ladder::choosePairs() {
    pairs_.clear();
    for (int ladder = 0; ladder < ladders_; ++ladder) {
        const auto at = [&](int rung) {
            const int row = rung * ladders_ + ladder;
            return Replica{row, rung, ladder, betas_[rung], energies_[row]};
        };
        const int first =
            order_ == SwapOrder::Random ? streams_[ladder].below(2) : static_cast<int>(scans_ % 2);
        for (int rung = first; rung + 1 < rungs(); rung += 2)
            pairs_.push_back({at(rung), at(rung + 1)});
    }
    return pairs_;
}

bool Ladder::accepts(const Replica& cold, double logRatio) {
    const double chance = logRatio >= 0 ? 1 : std::exp(logRatio);
    const bool accepted = logRatio >= 0 || streams_[cold.ladder].chance(chance);

    const int pair = cold.rung;
    recentAcceptance_[pair] += (chance - recentAcceptance_[pair]) /
                               static_cast<double>(std::min(++tried_[pair], kTriesAveraged));
    if (tuner_) tuner_->observe(pair, chance);
    if (onSwapTried) onSwapTried(cold, chance, accepted);
    if (accepted) {
        ++accepted_[pair];
        std::swap(particles_[cold.row], particles_[cold.row + ladders_]);
    }
    return accepted;
}

bool Ladder::endScan() {
    ++scans_;
    followParticles();
    std::size_t replica = 0;
    for (float& energy : energyHistory_.next()) {
        energy = static_cast<float>(energies_[replica]);
        replica += ladders_;
    }
    return tuner_ && tuner_->endScan(betas_);
}

void Ladder::followParticles() {
    paths_.observe(particles_);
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
    if (archive.lacks("recent_acceptance")) {
        for (std::size_t pair = 0; pair < tried_.size(); ++pair)
            recentAcceptance_[pair] = static_cast<double>(accepted_[pair]) /
                                      std::max(1.0, static_cast<double>(tried_[pair]));
    } else {
        archive.field("recent_acceptance", recentAcceptance_);
        energyHistory_.archive(archive.section("energies"));
        paths_.archive(archive.section("journeys"));
    }
    const auto isShare = [](double value) { return value >= 0 && value <= 1; };
    archive.require("recent_acceptance", std::ranges::all_of(recentAcceptance_, isShare));
    if (!tuner_) return;
    archive.field("betas", betas_);
    archive.require("betas", std::ranges::all_of(betas_, isShare));
    tuner_->archive(archive.section("tuner"));
}

}  // namespace tempera
