#include "kinds/rbm/model/chains.h"

#include "kinds/rbm/model/rounded_weights.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

// Drawing a unit takes as long as adding this many weights.
constexpr double kDrawCost = 128;

}  // namespace

Chains::Chains(const Rbm& model, std::vector<float> rowBetas, StreamKey key)
    : visible(static_cast<int>(rowBetas.size()), model.visible()),
      hidden(size(), model.hidden()),
      betas(std::move(rowBetas)),
      hiddenInput_(size(), model.hidden()),
      visibleInput_(size(), model.visible()) {
    streams_.reserve(size());
    for (key.index = 0; key.index < betas.size(); ++key.index) streams_.emplace_back(key);
    // An input of zero is a fair coin.
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden, hidden.allRows());
    kernels::drawUnits(visibleInput_, betas, streams_, visible, visible.allRows());
}

void Chains::drawHiddenGivenVisible(const Rbm& model, Range rows, ThreadPool& pool) {
    pool.forBlocks(rows, model.hidden(), model.weightCount(),
                   [&](Range part, Range units) { findHiddenInput(model, part, units); });
    pool.forRows(rows, kDrawCost * model.hidden(), [&](Range part) { drawHidden(part); });
    if (observer) observer->drewHidden(*this, model);
}

void Chains::drawVisibleGivenHidden(const Rbm& model, Range rows, ThreadPool& pool) {
    pool.forBlocks(rows, model.visible(), model.weightCount(),
                   [&](Range part, Range units) { findVisibleInput(model, part, units); });
    pool.forRows(rows, kDrawCost * model.visible(), [&](Range part) { drawVisible(part); });
    if (observer) observer->drewVisible(*this, model);
}

void Chains::drawHidden(const Rbm& model, Range rows) {
    findHiddenInput(model, rows, kAllColumns);
    drawHidden(rows);
}

void Chains::drawVisible(const Rbm& model, Range rows) {
    findVisibleInput(model, rows, kAllColumns);
    drawVisible(rows);
}

void Chains::findHiddenInput(const Rbm& model, Range rows, Range units) {
    if (rounded_) {
        kernels::sumRoundedRows(visible, rounded_->byVisibleUnit,
                                model.parameters().hiddenBias.row(0), hiddenInput_, rows, units);
    } else {
        model.hiddenInput(visible, hiddenInput_, rows, units);
    }
}

void Chains::findVisibleInput(const Rbm& model, Range rows, Range units) {
    if (rounded_) {
        kernels::sumRoundedRows(hidden, rounded_->byHiddenUnit,
                                model.parameters().visibleBias.row(0), visibleInput_, rows, units);
    } else {
        model.visibleInput(hidden, visibleInput_, rows, units);
    }
}

void Chains::drawHidden(Range rows) {
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden, rows);
}

void Chains::drawVisible(Range rows) {
    if (hotEnd_.rows() == 0) {
        kernels::drawUnits(visibleInput_, betas, streams_, visible, rows);
        return;
    }
    for (int row = rows.begin; row < rows.end; ++row) {
        kernels::combine(betas[row], visibleInput_, 1 - betas[row], hotEnd_, temperedInput_,
                         {row, row + 1});
    }
    kernels::drawUnits(temperedInput_, ones_, streams_, visible, rows);
}

void Chains::roundWeightsOf(const Rbm& model) {
    rounded_ = RoundedWeights::of(model);
}

void Chains::setHotEnd(const Matrix& logOdds) {
    hotEnd_ = temperedInput_ = Matrix(size(), logOdds.columns());
    ones_.assign(size(), 1);
    for (int row = 0; row < size(); ++row)
        std::ranges::copy(logOdds.row(0), hotEnd_.row(row).begin());
}

void Chains::temper(Matrix& input, int row, float beta) const {
    const bool uniform = hotEnd_.rows() == 0;
    kernels::combine(beta, input, uniform ? 0 : 1 - beta, uniform ? input : hotEnd_, input,
                     {row, row + 1});
}

double Chains::energy(const Rbm& model, int row) const {
    // E = -v'(c + W'h) - b'h
    const double energy =
        -double{kernels::sumWhereOn(visible.row(row), visibleInput_.row(row))} -
        kernels::sumWhereOn(hidden.row(row), model.parameters().hiddenBias.row(0));
    return hotEnd_.rows() == 0 ? energy
                               : energy + kernels::sumWhereOn(visible.row(row), hotEnd_.row(0));
}

void Chains::swapStates(int first, int second) {
    visible.swapRows(first, second);
    hidden.swapRows(first, second);
}

void Chains::copyState(int row, const Chains& source, int sourceRow) {
    visible.setRow(row, source.visible.row(sourceRow));
    hidden.setRow(row, source.hidden.row(sourceRow));
}

void Chains::archive(const Archive& archive) {
    archive.field("visible", visible);
    archive.field("hidden", hidden);
    archive.field("streams", streams_);
}

}  // namespace tempera
