#include "numeric/random.h"

#include <hwy/base.h>

#include <numeric>
#include <utility>

namespace tempera {

// The first word of Philox4x64-10: Salmon, Moraes, Dror and Shaw (2011), section 4.3.
std::uint64_t Random::bits() {
    constexpr std::array<std::uint64_t, 2> kMultipliers{0xD2E7470EE14C6C93, 0xCA5A826395121157};
    constexpr std::array<std::uint64_t, 2> kKeySteps{0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B};
    std::array<std::uint64_t, 2> key{key_.seed, static_cast<std::uint64_t>(key_.purpose)};
    std::array<std::uint64_t, 4> block{draws_++, key_.index, key_.generation, 0};
    HWY_UNROLL(10)
    for (int round = 0; round < 10; ++round) {
        std::array<std::uint64_t, 2> high{};
        const std::array low{hwy::Mul128(kMultipliers[0], block[0], high.data()),
                             hwy::Mul128(kMultipliers[1], block[2], &high[1])};
        block = {high[1] ^ block[1] ^ key[0], low[1], high[0] ^ block[3] ^ key[1], low[0]};
        key = {key[0] + kKeySteps[0], key[1] + kKeySteps[1]};
    }
    return block[0];
}

double Random::uniform() {
    return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52;
}

int Random::below(int bound) {
    // The bias of the remainder is under 2^-33.
    return static_cast<int>(bits() % static_cast<std::uint64_t>(bound));
}

std::vector<int> Random::permutation(int size) {
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (int last = size - 1; last > 0; --last) std::swap(order[last], order[below(last + 1)]);
    return order;
}

LaneRandom::LaneRandom(StreamKey key) {
    Random seeds(key);
    for (std::uint32_t& word : state) word = static_cast<std::uint32_t>(seeds.bits());
}

}  // namespace tempera
