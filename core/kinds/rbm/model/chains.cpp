#include "kinds/rbm/model/chains.h"

#include "numeric/kernels.h"

namespace tempera {
namespace {

// Drawing a unit takes as long as adding this many weights.
constexpr double kDrawCost = 128;

}  // namespace

Chains::Chains(const Rbm& model, std::vector<float> rowBetas, StreamKey key)
    : visible(model.layer().states(static_cast<int>(rowBetas.size()))),
      hidden(size(), model.hidden()),
      betas(std::move(rowBetas)),
      hiddenInput_(size(), model.hidden()),
      visibleInput_(size(), model.visible()) {
    streams_.reserve(size());
    for (key.index = 0; key.index < betas.size(); ++key.index) streams_.emplace_back(key);
    if (model.layer().reals() > 0) setHotEnd(Parameters(model.layer(), 1));
    if (model.gainsFromRounding()) {
        hiddenSums_ = {size(), model.visible(), model.hidden()};
        visibleSums_ = {size(), model.hidden(), model.visible()};
    }
    // An input of zero is a fair coin.
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden, hidden.allRows());
    model.layer().draw(tempered(model), visibleInput_, betas, streams_, visible, all());
}

void Chains::drawHiddenGivenVisible(const Rbm& model, Range rows, ThreadPool& pool) {
    pool.forBlocks(rows, model.hidden(), model.weightCount(), [&](Range part, Range units) {
        model.quickHiddenInput(visible, hiddenInput_, part, units, &hiddenSums_);
    });
    pool.forRows(rows, kDrawCost * model.hidden(),
                 [&](Range part) { drawHiddenFromInput(model, part); });
    if (observer) observer->drewHidden(*this, model);
}

void Chains::drawVisibleGivenHidden(const Rbm& model, Range rows, ThreadPool& pool) {
    pool.forBlocks(rows, model.visible(), model.weightCount(), [&](Range part, Range units) {
        model.quickVisibleInput(hidden, visibleInput_, part, units, &visibleSums_);
    });
    pool.forRows(rows, kDrawCost * model.visible(),
                 [&](Range part) { drawVisibleFromInput(model, part); });
    if (observer) observer->drewVisible(*this, model);
}

void Chains::drawHidden(const Rbm& model, Range rows) {
    model.quickHiddenInput(visible, hiddenInput_, rows, kAllColumns, &hiddenSums_);
    drawHiddenFromInput(model, rows);
}

void Chains::drawVisible(const Rbm& model, Range rows) {
    model.quickVisibleInput(hidden, visibleInput_, rows, kAllColumns, &visibleSums_);
    drawVisibleFromInput(model, rows);
}

void Chains::drawHiddenFromInput(const Rbm& model, Range rows) {
    if (model.rounded()) hiddenSums_.confirm(visible, model.rounded()->byVisibleUnit(), rows);
    kernels::drawUnits(hiddenInput_, betas, streams_, hidden, rows);
}

void Chains::drawVisibleFromInput(const Rbm& model, Range rows) {
    if (model.rounded()) visibleSums_.confirm(hidden, model.rounded()->byHiddenUnit(), rows);
    model.layer().draw(tempered(model), visibleInput_, betas, streams_, visible, rows);
}

void Chains::setHotEnd(const Parameters& independent) {
    hotEnd_ = std::make_shared<const Rbm>(independent);
}

double Chains::energy(const Rbm& model, int row) const {
    // For bits, E = -v'(c + W'h) - b'h.
    const double energy =
        -model.layer().logWeight(model, visible[row], visibleInput_.row(row)) -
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
