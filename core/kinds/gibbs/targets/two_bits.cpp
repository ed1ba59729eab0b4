#include "kinds/gibbs/targets/two_bits.h"

#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/targets/counted_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "settings/settings.h"

namespace tempera {
namespace {

class TwoBitsProblem final : public CountedProblem {
public:
    TwoBitsProblem() { setExact({0, 1, 1, 1}, 2); }

    const Target& target() const override { return target_; }
    std::vector<Variable> variables() const override {
        return {{"Bits on"}, {"First bit"}, {"Second bit"}};
    }

    void trace(const Point& state, std::span<float> values) const override {
        values[0] = static_cast<float>(state[0] + state[1]);
        std::ranges::transform(state, values.begin() + 1,
                               [](double bit) { return static_cast<float>(bit); });
    }

    Point start(int chain, QuickRandom& /*random*/) const override {
        return {chain % 3 == 1 ? 0.0 : 1.0, chain % 3 == 2 ? 0.0 : 1.0};
    }

    void estimate(std::span<const double> averages, const GibbsOptions& options,
                  Report& report) const override {
        CountedProblem::estimate(averages, options, report);
        report.values[series::kImpossibleShare] = averages[0];
        // The sparse variation distance over single variables. Each bit is off a third of the time.
        report.values[series::kMarginalError] =
            std::max(std::abs(averages[0] + averages[1] - 1.0 / 3),
                     std::abs(averages[0] + averages[2] - 1.0 / 3));
    }

private:
    int cellOf(const Point& state) const override {
        return (state[0] != 0 ? 2 : 0) + (state[1] != 0 ? 1 : 0);
    }

    TwoBits target_;
};

std::shared_ptr<const Problem> twoBitsProblem(const Settings& /*settings*/) {
    return std::make_shared<TwoBitsProblem>();
}

}  // namespace

TargetType twoBitsTarget() {
    return {.choice = {"two-bits", "Two bits"},
            .frames = {frames::kFrequencies},
            .load = builtIn<twoBitsProblem>};
}

}  // namespace tempera
