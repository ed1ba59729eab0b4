#pragma once

#include <array>
#include <bit>
#include <cmath>

#include "numeric/random.h"

namespace tempera {

// xoshiro256++ (Blackman and Vigna), for samplers that draw one number at a time.
class QuickRandom {
public:
    explicit QuickRandom(StreamKey key) {
        Random seeds(key);
        for (std::uint64_t& word : state_) word = seeds.bits();
    }

    std::uint64_t bits() {
        auto& [a, b, c, d] = state_;
        const std::uint64_t result = std::rotl(a + d, 23) + a;
        const std::uint64_t shifted = b << 17U;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return result;
    }

    // In (0, 1).
    double uniform() {
        return (static_cast<double>(static_cast<std::int64_t>(bits() >> 12U)) + 0.5) * 0x1p-52;
    }
    bool chance(double probability) { return uniform() < probability; }
    int below(int bound) { return static_cast<int>(uniform() * bound); }
    int between(int least, int most) {
        return least == most ? least : least + below(most - least + 1);
    }

    // Marsaglia's polar method. The second value is dropped, so that the words are the whole state.
    double normal() {
        while (true) {
            const double x = 2 * uniform() - 1;
            const double y = 2 * uniform() - 1;
            const double square = x * x + y * y;
            if (square < 1) return x * std::sqrt(-2 * std::log(square) / square);
        }
    }

    // With a scale of 1, for a shape of at least 1 (Marsaglia and Tsang 2000).
    double gamma(double shape) {
        const double d = shape - 1.0 / 3;
        while (true) {
            const double x = normal();
            const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
            if (v > 0 && std::log(uniform()) < x * x / 2 + d * (1 - v + std::log(v))) return d * v;
        }
    }

    std::span<std::uint64_t> state() { return state_; }

private:
    std::array<std::uint64_t, 4> state_{};
};

}  // namespace tempera
