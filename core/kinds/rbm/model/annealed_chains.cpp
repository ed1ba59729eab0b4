#include "kinds/rbm/model/annealed_chains.h"

#include "numeric/kernels.h"

namespace tempera {

AnnealedChains::AnnealedChains(const Rbm& model, const Parameters& independent, int rows, StreamKey key)
    : betas(rows),
      model_(&model),
      base_(independent),
      zeros_(1, model.hidden()),
      visible_(model.layer().states(rows)),
      hidden_(rows, model.hidden()),
      hiddenInput_(rows, model.hidden()),
      visibleInput_(rows, model.visible()) {
    streams_.reserve(rows);
    for (int row = 0; row < rows; ++row, ++key.index) streams_.emplace_back(key);
    startAt(model, visible_);
    sweep();  // At beta = 0 this is an exact draw.
}

void AnnealedChains::startAt(const Rbm& model, const UnitMatrix& states) {
    model_ = &model;
    visible_ = states;
    model.hiddenInput(visible_, hiddenInput_, visible_.allRows());
}

void AnnealedChains::sweep(Range rows) {
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden_, rows);
    model_->visibleInput(hidden_, visibleInput_, rows);
    model_->layer().draw({*model_, &base_}, visibleInput_, betas, streams_, visible_, rows);
    model_->hiddenInput(visible_, hiddenInput_, rows);
}

double AnnealedChains::logRatio(int row, float from, float to) const {
    const UnitRow state = visible_[row];
    return (double{to} - from) * (model_->logOwnWeight(state) - base_.logOwnWeight(state)) +
           kernels::sumSoftplus(zeros_.row(0), to, hiddenInput_.row(row)) -
           kernels::sumSoftplus(zeros_.row(0), from, hiddenInput_.row(row));
}

double AnnealedChains::baseLogPartition() const {
    const std::span<const float> biases = base_.parameters().visibleBias.row(0);
    return model_->hidden() * std::log(2.0) +
           base_.layer().logNormaliser(base_, std::vector<double>(biases.begin(), biases.end()));
}

}  // namespace tempera
