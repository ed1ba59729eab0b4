

#include "kinds/rbm/truth/enumeration.h"

#include <map>
#include <numeric>

#include "numeric/log_space.h"

namespace tempera {
namespace {

// How many of the units in `mask` are on, given one hidden state.
void countLit(const HiddenStates& states, int state, std::uint64_t mask, Distribution& counts) {
    counts.assign(1, 1);
    forEachOn({&mask, 1}, [&](int unit) {
        const double on = states.chance(state, unit, true);
        const double off = states.chance(state, unit, false);
        counts.push_back(0);
        for (std::size_t lit = counts.size() - 1; lit > 0; --lit)
            counts[lit] = counts[lit] * off + counts[lit - 1] * on;
        counts[0] *= off;
    });
}

}  // namespace

Parameters temperedModel(Parameters model, double beta, std::span<const float> hotEnd) {
    const auto factor = static_cast<float>(beta);
    for (float& bias : model.hiddenBias.row(0)) bias *= factor;
    for (int unit = 0; unit < model.visible(); ++unit) {
        for (float& weight : model.weights.row(unit)) weight *= factor;
        model.visibleBias(0, unit) = std::lerp(hotEnd[unit], model.visibleBias(0, unit), factor);
    }
    return model;
}

HiddenStates::HiddenStates(const Parameters& model)
    : visible(model.visible()), probabilities(std::size_t{1} << model.hidden()) {
    chances.reserve(2 * probabilities.size() * visible);
    for (std::uint64_t state = 0; state < probabilities.size(); ++state) {
        double& logWeight = probabilities[state];
        forEachOn({&state, 1}, [&](int hidden) { logWeight += model.hiddenBias(0, hidden); });
        double normalisers = 1;
        for (int unit = 0; unit < visible; ++unit) {
            double input = model.visibleBias(0, unit);
            forEachOn({&state, 1}, [&](int hidden) { input += model.weights(unit, hidden); });
            // softplus(x) = max(x, 0) + log(1 + odds), with one logarithm for the whole layer.
            const double odds = std::exp(-std::abs(input));
            logWeight += std::max(input, 0.0);
            normalisers *= 1 + odds;
            chances.push_back((input > 0 ? odds : 1) / (1 + odds));
            chances.push_back((input > 0 ? 1 : odds) / (1 + odds));
        }
        logWeight += std::log(normalisers);
    }
    const double logPartition = logSumExp(probabilities);
    for (double& each : probabilities) each = std::exp(each - logPartition);
}

Distribution countProbabilities(const HiddenStates& states, std::uint64_t left) {
    const std::uint64_t right = ~left & ((std::uint64_t{1} << states.visible) - 1);
    const int cellCount = (std::popcount(left) + 1) * (std::popcount(right) + 1);
    Distribution cells(cellCount);
    Distribution columns;
    Distribution rows;
    for (int state = 0; state < states.size(); ++state) {
        countLit(states, state, left, columns);
        countLit(states, state, right, rows);
        auto cell = cells.begin();
        for (const double row : rows) {
            for (const double column : columns)
                *cell++ += states.probabilities[state] * row * column;
        }
    }
    return cells;
}

double negativePhaseError(const Parameters& model, std::span<const std::uint16_t> samples) {
    const int visible = model.visible();
    std::vector<double> errors(std::size_t{1} * model.hidden() * visible);
    std::map<std::uint64_t, double> shares;
    for (const std::uint16_t sample : samples)
        shares[sample] += 1 / static_cast<double>(samples.size());
    for (const auto& entry : shares) {
        const BitRow sample(&entry.first, 1);
        for (int hidden = 0; hidden < model.hidden(); ++hidden) {
            double input = model.hiddenBias(0, hidden);
            forEachOn(sample, [&](int unit) { input += model.weights(unit, hidden); });
            const double term = entry.second * sigmoid(input);
            forEachOn(sample, [&](int unit) { errors[hidden * visible + unit] += term; });
        }
    }
    const HiddenStates states(model);
    for (int state = 0; state < states.size(); ++state) {
        const std::uint64_t bits = state;
        forEachOn({&bits, 1}, [&](int hidden) {
            for (int unit = 0; unit < visible; ++unit) {
                errors[hidden * visible + unit] -=
                    states.probabilities[state] * states.chance(state, unit, true);
            }
        });
    }
    return std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
                     static_cast<double>(errors.size()));
}

}  // namespace tempera
