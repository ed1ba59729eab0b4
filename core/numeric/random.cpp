#include "numeric/random.h"

#include <Random123/philox.h>

#include <numeric>
#include <utility>

namespace tempera {

std::uint64_t Random::bits() {
    const philox4x64_key_t key{{key_.seed, static_cast<std::uint64_t>(key_.purpose)}};
    const philox4x64_ctr_t counter{{draws_++, key_.index, key_.generation, 0}};
    return philox4x64_R(philox4x64_rounds, counter, key).v[0];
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
