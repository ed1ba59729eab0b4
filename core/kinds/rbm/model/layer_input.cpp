#include "kinds/rbm/model/layer_input.h"

namespace tempera {

LayerInput::LayerInput(const Rbm& model, Layer layer, int rows)
    : layer_(layer), values_(rows, layer == Hidden ? model.hidden() : model.visible()) {
    if (model.gainsFromRounding())
        kept_ = {rows, layer == Hidden ? model.visible() : model.hidden(), values_.columns()};
}

const RoundedMatrix* LayerInput::roundedTerms(const Rbm& model) const {
    if (!model.rounded()) return nullptr;
    return layer_ == Hidden ? &model.rounded()->byVisibleUnit() : &model.rounded()->byHiddenUnit();
}

// New weights stay in the cache of the thread that made them, and inputs cross between cores.
// Weights that have not changed are in every cache, so that nothing needs to cross.
bool LayerInput::sharesOutRows(const Rbm& model, Range rows, const ThreadPool& pool) const {
    constexpr int kRowsForAPass = 32;
    const RoundedMatrix* terms = roundedTerms(model);
    return terms && rows.size() >= kRowsForAPass * pool.threads() &&
           kept_.editions[rows.begin] == terms->edition;
}

void LayerInput::sum(const Rbm& model, const UnitMatrix& other, Range rows, Range units) {
    if (layer_ == Hidden) {
        model.quickHiddenInput(other, values_, rows, units, &kept_);
    } else {
        model.quickVisibleInput(other, values_, rows, units, &kept_);
    }
}

void LayerInput::confirm(const Rbm& model, const UnitMatrix& other, Range rows) {
    if (const RoundedMatrix* terms = roundedTerms(model)) kept_.confirm(other, *terms, rows);
}

}  // namespace tempera
