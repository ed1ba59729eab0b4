

#include "kinds/rbm/truth/exact_sweep.h"

#include <numeric>

#include "numeric/kernels.h"

namespace tempera {
namespace {

std::vector<double> halfGivenHidden(const HiddenStates& states, Range units) {
    const std::size_t width = std::size_t{1} << units.size();
    std::vector<double> table(width * states.size());
    for (int state = 0; state < states.size(); ++state) {
        const auto row = std::span(table).subspan(state * width, width);
        row[0] = 1;
        for (int unit = units.begin, known = 1; unit < units.end; ++unit, known *= 2) {
            const double on = states.chance(state, unit, true);
            const double off = states.chance(state, unit, false);
            for (int index = 0; index < known; ++index) {
                row[known + index] = row[index] * on;
                row[index] *= off;
            }
        }
    }
    return table;
}

}  // namespace

ExactSweep::ExactSweep(const Parameters& model)
    : lowStates_(1 << (model.visible() / 2)), highStates_((1 << model.visible()) / lowStates_) {
    const HiddenStates states(model);
    hidden_ = states.probabilities;
    low_ = halfGivenHidden(states, {0, model.visible() / 2});
    high_ = halfGivenHidden(states, {model.visible() / 2, model.visible()});
    highByState_.resize(high_.size());
    for (int state = 0; state < states.size(); ++state) {
        for (int high = 0; high < highStates_; ++high)
            highByState_[high * states.size() + state] = high_[state * highStates_ + high];
    }
    visible_ = toVisible(hidden_);
}

Distribution ExactSweep::toVisible(const Distribution& hidden) const {
    std::vector<double> weighted = low_;
    for (std::size_t state = 0; state < hidden.size(); ++state) {
        for (double& each : std::span(weighted).subspan(state * lowStates_, lowStates_))
            each *= hidden[state];
    }
    return kernels::product(highByState_, weighted, lowStates_);
}

Distribution ExactSweep::toHidden(Distribution visible) const {
    // Bayes: p(h | v) = p(h) p(v | h) / p(v).
    for (std::size_t state = 0; state < visible.size(); ++state)
        visible[state] = visible_[state] > 1e-300 ? visible[state] / visible_[state] : 0;
    const std::vector<double> overHigh = kernels::product(high_, visible, lowStates_);
    Distribution hidden = hidden_;
    for (std::size_t state = 0; state < hidden.size(); ++state) {
        const auto low = std::span(low_).subspan(state * lowStates_, lowStates_);
        hidden[state] *=
            std::transform_reduce(low.begin(), low.end(), &overHigh[state * lowStates_], 0.0);
    }
    return hidden;
}

}  // namespace tempera
