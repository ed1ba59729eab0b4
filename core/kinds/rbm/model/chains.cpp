#include "kinds/rbm/model/chains.h"

#include "numeric/kernels.h"

namespace tempera {

Chains::Chains(const Rbm& model, std::vector<float> rowBetas, StreamKey key)
    : visible(model.layer().states(static_cast<int>(rowBetas.size()))),
      hidden(size(), model.hidden()),
      betas(std::move(rowBetas)),
      hiddenInput_(model, LayerInput::Hidden, size()),
      visibleInput_(model, LayerInput::Visible, size()) {
    streams_.reserve(size());
    for (key.index = 0; key.index < betas.size(); ++key.index) streams_.emplace_back(key);
    if (model.layer().reals() > 0) setHotEnd(Parameters(model.layer(), 1));
    // An input of zero is a fair coin.
    drawHiddenFromInput(all());
    drawVisibleFromInput(model, all());
}

void Chains::drawHiddenGivenVisible(const Rbm& model, Range rows, ThreadPool& pool) {
    hiddenInput_.find(model, visible, rows, pool, [&](Range part) { drawHiddenFromInput(part); });
    if (observer) observer->drewHidden(*this, model);
}

void Chains::drawVisibleGivenHidden(const Rbm& model, Range rows, ThreadPool& pool) {
    visibleInput_.find(model, hidden, rows, pool,
                       [&](Range part) { drawVisibleFromInput(model, part); });
    if (observer) observer->drewVisible(*this, model);
}

void Chains::drawHidden(const Rbm& model, Range rows) {
    hiddenInput_.find(model, visible, rows);
    drawHiddenFromInput(rows);
}

void Chains::drawVisible(const Rbm& model, Range rows) {
    visibleInput_.find(model, hidden, rows);
    drawVisibleFromInput(model, rows);
}

void Chains::drawHiddenFromInput(Range rows) {
    kernels::drawUnits(hiddenInput(), betas, streams_, hidden, rows);
}

void Chains::drawVisibleFromInput(const Rbm& model, Range rows) {
    model.layer().draw(tempered(model), visibleInput(), betas, streams_, visible, rows);
}

void Chains::setHotEnd(const Parameters& independent) {
    hotEnd_ = std::make_shared<const Rbm>(independent);
}

double Chains::energy(const Rbm& model, int row) const {
    // For bits, E = -v'(c + W'h) - b'h.
    const double energy =
        -model.layer().logWeight(model, visible[row], visibleInput().row(row)) -
        kernels::sumWhereOn(hidden.row(row), model.parameters().hiddenBias.row(0));
    return hotEnd_ ? energy + hotEnd_->logOwnWeight(visible[row]) : energy;
}

void Chains::swapStates(int first, int second) {
    visible.swapRows(first, second);
    hidden.swapRows(first, second);
}

void Chains::copyState(int row, const Chains& source, int sourceRow) {
    visible.setRow(row, source.visible[sourceRow]);
    hidden.setRow(row, source.hidden[sourceRow]);
}

void Chains::archive(const Archive& archive) {
    archive.field("visible", visible);
    archive.field("hidden", hidden);
    archive.field("streams", streams_);
}

Chains cooledChains(const Rbm& model, int count, int sweeps, StreamKey key, ThreadPool& pool) {
    Chains chains(model, std::vector<float>(count), key);
    for (int sweep = 1; sweep <= sweeps; ++sweep) {
        std::ranges::fill(chains.betas, static_cast<float>(sweep) / static_cast<float>(sweeps));
        chains.sweep(model, chains.all(), pool);
    }
    return chains;
}

}  // namespace tempera
