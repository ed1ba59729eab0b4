

#include "kinds/rbm/workers/rbm_target.h"

#include <numeric>

#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {

RbmTarget::RbmTarget(const Rbm& model)
    : Target(model.visible() + model.hidden()), model_(&model), units_(size()) {
    std::iota(units_.begin(), units_.end(), 0);
}

void RbmTarget::field(const Point& state, int block, std::span<double> field) const {
    const Parameters& parameters = model_->parameters();
    const int visible = model_->visible();
    if (block < visible) {
        field[0] = parameters.visibleBias(0, block) +
                   kernels::dot(parameters.weights.row(block), std::span(state).subspan(visible));
    } else {
        const int unit = block - visible;
        field[0] = parameters.hiddenBias(0, unit) +
                   kernels::dot(model_->weightsByHiddenUnit().row(unit), state);
    }
}

void RbmTarget::draw(int /*block*/, std::span<const double> field, QuickRandom& random,
                     std::span<double> values) const {
    values[0] = random.chance(sigmoid(field[0])) ? 1 : 0;
}

void RbmTarget::describe(int block, Conditional& conditional) const {
    const Parameters& parameters = model_->parameters();
    const int visible = model_->visible();
    conditional.law = Conditional::Bit;
    conditional.shift = {block < visible ? parameters.visibleBias(0, block)
                                         : parameters.hiddenBias(0, block - visible)};
    for (const int other : inputs(block)) {
        conditional.links.push_back(
            {0, other,
             parameters.weights(std::min(block, other), std::max(block, other) - visible)});
    }
}

std::span<const int> RbmTarget::inputs(int block) const {
    const int visible = model_->visible();
    return block < visible ? std::span(units_).subspan(visible) : std::span(units_).first(visible);
}

Point jointState(const UnitMatrix& visible, const UnitMatrix& hidden, int row) {
    Point state(visible.columns() + hidden.columns());
    forEachValue(visible[row], [&](int unit, float value) { state[unit] = value; });
    forEachOn(hidden.row(row), [&](int unit) { state[visible.columns() + unit] = 1; });
    return state;
}

void splitState(const Point& state, UnitMatrix& visible, UnitMatrix& hidden, int row) {
    auto value = state.begin();
    for (UnitMatrix* layer : {&visible, &hidden}) {
        for (int unit = 0; unit < layer->bits(); ++unit) layer->set(row, unit, *value++ != 0);
        for (float& real : layer->realsOf(row)) real = static_cast<float>(*value++);
    }
}

}  // namespace tempera
