#include "rbm/chains.h"

#include "numeric/kernels.h"
#include "rbm/rounded_weights.h"

namespace tempera {
namespace {

// The row before which lies as large a share of the work as there is of the rows before `edge`.
int evenEdge(const std::vector<float>& betas, Range rows, int edge) {
    if (edge == rows.end) return edge;
    const auto work = [&](int row) { return 2.0 - betas[row]; };
    double left = 0;
    for (int row = rows.begin; row < rows.end; ++row) left += work(row);
    left *= static_cast<double>(edge - rows.begin) / rows.size();
    int row = rows.begin;
    while (row < rows.end && left > work(row) / 2) left -= work(row++);
    return row;
}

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

void Chains::sweep(const Rbm& model, Range rows, Workers& workers) {
    const auto sweepPart = [&](Range part) {
        drawHidden(model, part);
        drawVisible(model, part);
    };
    workers.forRows(rows, 2 * model.weightCount(), [&](Range part) {
        if (part.size() == rows.size()) return sweepPart(rows);
        // Hot rows have more units on, and take about twice as long, so the parts are evened out.
        sweepPart({evenEdge(betas, rows, part.begin), evenEdge(betas, rows, part.end)});
    });
}

void Chains::drawHidden(const Rbm& model, Range rows) {
    if (rounded_) {
        kernels::sumRoundedRows(visible, rounded_->byVisibleUnit,
                                model.parameters().hiddenBias.row(0), hiddenInput_, rows);
    } else {
        model.hiddenInput(visible, hiddenInput_, rows);
    }
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden, rows);
}

void Chains::drawVisible(const Rbm& model, Range rows) {
    if (rounded_) {
        kernels::sumRoundedRows(hidden, rounded_->byHiddenUnit,
                                model.parameters().visibleBias.row(0), visibleInput_, rows);
    } else {
        model.visibleInput(hidden, visibleInput_, rows);
    }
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
