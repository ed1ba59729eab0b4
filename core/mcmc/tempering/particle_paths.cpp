#include "mcmc/tempering/particle_paths.h"

namespace tempera {

ParticlePaths::ParticlePaths(int rungs, int ladders)
    : rungs_(rungs),
      ladders_(ladders),
      lastEnds_(static_cast<std::size_t>(rungs) * ladders, Neither),
      arrivals_(lastEnds_.size()),
      flow_(2 * static_cast<std::size_t>(rungs)),
      rowOfParticle_(rungs, -1) {
    std::size_t rows = 0;
    for (int particle = 0; particle < rungs; particle += strideFor(rungs))
        rowOfParticle_[particle] = static_cast<int>(rows++);
    stays_.resize(rows * rungs);
}

void ParticlePaths::arriveAtColdEnd(int particle) {
    if (lastEnds_[particle] == Cold) return;
    if (arrivals_[particle] > 0)
        tripTimes_.next()[0] = static_cast<float>(scans_ - arrivals_[particle]);
    arrivals_[particle] = scans_;
    lastEnds_[particle] = Cold;
}

void ParticlePaths::observe(std::span<const std::uint16_t> particles) {
    ++scans_;
    for (int ladder = 0; ladder < ladders_; ++ladder) {
        const auto particleAt = [&](int rung) {
            return particles[rung * ladders_ + ladder] * ladders_ + ladder;
        };
        arriveAtColdEnd(particleAt(0));
        lastEnds_[particleAt(rungs_ - 1)] = Hot;
        for (int rung = 0; rung < rungs_; ++rung) {
            if (const int end = lastEnds_[particleAt(rung)]; end != Neither)
                ++flow_[end * rungs_ + rung];
        }
    }
    for (int rung = 0, replica = 0; rung < rungs_; ++rung, replica += ladders_) {
        if (const int row = rowOfParticle_[particles[replica]]; row >= 0)
            ++stays_[row * rungs_ + rung];
    }
}

void ParticlePaths::archive(const Archive& archive) {
    archive.counter("scans", scans_);
    archive.field("last_ends", lastEnds_);
    archive.require("last_ends", std::ranges::max(lastEnds_) <= Neither);
    for (const auto& [name, counts] :
         {std::pair("arrivals", &arrivals_), {"flow", &flow_}, {"stays", &stays_}}) {
        archive.field(name, *counts);
        archive.require(
            name, std::ranges::min(*counts) >= 0 && std::ranges::max(*counts) < kMostSteps * 1000);
    }
    tripTimes_.archive(archive.section("trip_times"));
}

}  // namespace tempera
