#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numeric/range.h"
#include "record/history.h"

namespace tempera {

// How the particles of ladders travel. Replicas and particles are numbered as in Ladder.
class ParticlePaths {
public:
    static constexpr int kMostFollowed = 50;
    static constexpr int kTripsKept = 1000;

    ParticlePaths(int rungs, int ladders);

    // After each scan, with the particle at each replica.
    void observe(std::span<const std::uint16_t> particles);

    // [last at the cold end, last at the hot end][rung]: visits by such particles.
    Tensor<std::int64_t> flow() const { return {{2, rungs_}, flow_}; }
    // [particle][rung]: scans spent there, for every `strideFor`-th particle of the first ladder.
    Tensor<std::int64_t> stays() const { return {{std::ssize(stays_) / rungs_, rungs_}, stays_}; }
    static int strideFor(int rungs) { return divideRoundingUp(rungs, kMostFollowed); }
    // In scans, from one arrival at the cold end from the hot end to the next.
    Tensor<float> tripTimes() const { return tripTimes_.toTensor(); }

    void archive(const Archive& archive);

private:
    enum End : std::uint8_t { Cold, Hot, Neither };

    void arriveAtColdEnd(int particle);

    int rungs_;
    int ladders_;
    std::int64_t scans_ = 0;
    std::vector<std::uint8_t> lastEnds_;
    std::vector<std::int64_t> arrivals_;  // Zero before the first.
    std::vector<std::int64_t> flow_;
    std::vector<int> rowOfParticle_;  // In stays_; negative if it is not followed.
    std::vector<std::int64_t> stays_;
    History<float> tripTimes_{kTripsKept, {}};
};

}  // namespace tempera
