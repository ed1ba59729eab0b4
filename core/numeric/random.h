#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "numeric/matrix.h"

namespace tempera {

// The values are part of every stream's key: add to the end, never renumber.
enum class Purpose : std::uint8_t {
    TrainingData = 1,
    TestData,
    Split,
    Weights,
    BatchOrder,
    Chain,
    Swaps,
    Measurement,
    Target,
    Workers,
    Starts,
    Coupling,
    Monitor,
    Annealing,
    Trips,
    Features,
    Truth,
    Topics,
    Hyperparameters,
    FreshChains,
    Pixels,
    Stack,
    Probe,
    Applying,
};

// Names a stream. No arm or thread is part of it, so neither can change a result.
struct StreamKey {
    std::uint64_t seed = 0;
    Purpose purpose = Purpose::Chain;
    std::uint64_t index = 0;
    std::uint64_t generation = 0;  // Tells apart the samplers that replace each other in one run.
};

// A counter-based stream (Philox), for everything but the units of a layer.
class Random {
public:
    explicit Random(StreamKey key) : key_(key) {}

    std::uint64_t bits();
    double uniform();  // In (0, 1).
    bool chance(double probability) { return uniform() < probability; }
    int below(int bound);
    std::vector<int> permutation(int size);

    // The whole state.
    std::uint64_t& draws() { return draws_; }

private:
    StreamKey key_;
    std::uint64_t draws_ = 0;
};

// One chain's generator: kLanes copies of xoshiro128+, which the kernels advance side by side.
struct alignas(kLineBytes) LaneRandom {
    static constexpr int kWords = 4;

    explicit LaneRandom(StreamKey key);
    bool operator==(const LaneRandom&) const = default;

    std::array<std::uint32_t, std::size_t{kWords} * kLanes> state{};  // Word by word, then lane.
};

}  // namespace tempera
