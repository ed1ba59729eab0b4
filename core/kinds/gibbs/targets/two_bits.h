#pragma once

#include "kinds/gibbs/targets/target.h"
#include "numeric/log_space.h"

namespace tempera {

namespace series {
inline constexpr const char* kMarginalError = "marginal_error";
}  // namespace series

// 01, 10 and 11 are equally likely, and 00 is impossible (De Sa, Olukotun and Re 2016).
class TwoBits final : public Target {
public:
    TwoBits() : Target(2) {}

    void field(const Point& state, int block, std::span<double> field) const override {
        field[0] = state[1 - block] == 0 ? kCertain : 0;
    }

    void draw(int /*block*/, std::span<const double> field, QuickRandom& random,
              std::span<double> values) const override {
        values[0] = random.chance(sigmoid(field[0])) ? 1 : 0;
    }

    void describe(int block, Conditional& conditional) const override {
        conditional = {Conditional::Bit, {kCertain}, {{0, 1 - block, -kCertain}}, {}};
    }

    std::span<const int> inputs(int block) const override {
        static constexpr std::array kOthers{1, 0};
        return {&kOthers[block], 1};
    }

private:
    // Its sigmoid is exactly 1, and unlike infinity it can be subtracted from itself.
    static constexpr double kCertain = 1000;
};

}  // namespace tempera
