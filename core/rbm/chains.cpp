#include "rbm/chains.h"

#include "numeric/kernels.h"

namespace tempera {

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
    workers.forRows(rows, 2 * model.weightCount(), [&](Range part) {
        model.hiddenInput(visible, hiddenInput_, part);
        kernels::drawUnits(hiddenInput_, betas, streams_, hidden, part);
        model.visibleInput(hidden, visibleInput_, part);
        kernels::drawUnits(visibleInput_, betas, streams_, visible, part);
    });
}

double Chains::energy(const Rbm& model, int row) const {
    // E = -v'(c + W'h) - b'h
    return -double{kernels::sumWhereOn(visible.row(row), visibleInput_.row(row))} -
           kernels::sumWhereOn(hidden.row(row), model.parameters().hiddenBias.row(0));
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
