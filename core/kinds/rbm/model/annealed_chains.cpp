#include "kinds/rbm/model/annealed_chains.h"

#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {

AnnealedChains::AnnealedChains(const Rbm& model, const Matrix& baseLogOdds, int rows, StreamKey key)
    : betas(rows),
      model_(&model),
      base_(rows, model.visible()),
      biasShift_(1, model.visible()),
      zeros_(1, model.hidden()),
      ones_(rows, 1),
      visible_(rows, model.visible()),
      hidden_(rows, model.hidden()),
      hiddenInput_(rows, model.hidden()),
      visibleInput_(rows, model.visible()) {
    streams_.reserve(rows);
    for (int row = 0; row < rows; ++row, ++key.index) streams_.emplace_back(key);
    setHotEnd(baseLogOdds);
    startAt(model, visible_);
    sweep();  // At beta = 0 this is an exact draw.
}

void AnnealedChains::setHotEnd(const Matrix& baseLogOdds) {
    for (int row = 0; row < base_.rows(); ++row)
        std::ranges::copy(baseLogOdds.row(0), base_.row(row).begin());
}

void AnnealedChains::startAt(const Rbm& model, const UnitMatrix& states) {
    model_ = &model;
    kernels::combine(1, model.parameters().visibleBias, -1, base_, biasShift_, {0, 1});
    visible_ = states;
    model.hiddenInput(visible_, hiddenInput_, visible_.allRows());
}

void AnnealedChains::sweep(Range rows) {
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden_, rows);
    model_->visibleInput(hidden_, visibleInput_, rows);
    for (int row = rows.begin; row < rows.end; ++row) {
        kernels::combine(betas[row], visibleInput_, 1 - betas[row], base_, visibleInput_,
                         {row, row + 1});
    }
    kernels::drawUnits(visibleInput_, ones_, streams_, visible_, rows);
    model_->hiddenInput(visible_, hiddenInput_, rows);
}

double AnnealedChains::logWeight(int row, float beta) const {
    const BitRow state = visible_.row(row);
    return double{kernels::sumWhereOn(state, base_.row(0))} +
           double{beta} * kernels::sumWhereOn(state, biasShift_.row(0)) +
           kernels::sumSoftplus(zeros_.row(0), beta, hiddenInput_.row(row));
}

double AnnealedChains::baseLogPartition() const {
    double sum = model_->hidden() * std::log(2.0);
    for (const float logOdds : base_.row(0)) sum += softplus(logOdds);
    return sum;
}

}  // namespace tempera
