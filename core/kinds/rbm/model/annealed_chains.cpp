#include "kinds/rbm/model/annealed_chains.h"

#include "numeric/kernels.h"

namespace tempera {

AnnealedChains::AnnealedChains(const Rbm& model, const Parameters& independent, int rows,
                               StreamKey key)
    : betas(rows),
      model_(&model),
      base_(independent),
      zeros_(1, model.hidden()),
      visible_(model.layer().states(rows)),
      hidden_(rows, model.hidden()),
      hiddenInput_(model, LayerInput::Hidden, rows),
      visibleInput_(model, LayerInput::Visible, rows) {
    streams_.reserve(rows);
    for (int row = 0; row < rows; ++row, ++key.index) streams_.emplace_back(key);
    startAt(model, visible_);
    sweep();  // At beta = 0 this is an exact draw.
}

void AnnealedChains::startAt(const Rbm& model, const UnitMatrix& states) {
    model_ = &model;
    visible_ = states;
    hiddenInput_.find(model, visible_, visible_.allRows());
}

void AnnealedChains::sweep(Range rows) {
    kernels::drawUnits(hiddenInput_.values(), betas, streams_, hidden_, rows);
    visibleInput_.find(*model_, hidden_, rows);
    model_->layer().draw({*model_, &base_}, visibleInput_.values(), betas, streams_, visible_,
                         rows);
    hiddenInput_.find(*model_, visible_, rows);
}

double AnnealedChains::logRatio(int row, float from, float to) const {
    const UnitRow state = visible_[row];
    return (double{to} - from) * (model_->logOwnWeight(state) - base_.logOwnWeight(state)) +
           kernels::sumSoftplus(zeros_.row(0), to, hiddenInput_.values().row(row)) -
           kernels::sumSoftplus(zeros_.row(0), from, hiddenInput_.values().row(row));
}

double AnnealedChains::logRatioToUnrounded(int row) const {
    if (!model_->rounded()) return 0;
    Matrix input(1, model_->hidden());
    model_->hiddenInput(visible_.slice({row, row + 1}), input, {0, 1});
    return kernels::sumSoftplus(input.row(0)) -
           kernels::sumSoftplus(hiddenInput_.values().row(row));
}

double AnnealedChains::baseLogPartition() const {
    const std::span<const float> biases = base_.parameters().visibleBias.row(0);
    return model_->hidden() * std::log(2.0) +
           base_.layer().logNormaliser(base_, std::vector<double>(biases.begin(), biases.end()));
}

}  // namespace tempera
