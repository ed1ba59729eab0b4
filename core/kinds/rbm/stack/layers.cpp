#include "kinds/rbm/stack/layers.h"

#include "numeric/kernels.h"
#include "system/files.h"

namespace tempera {
namespace {

std::vector<LaneRandom> streamsFrom(StreamKey key, int rows) {
    std::vector<LaneRandom> streams;
    streams.reserve(rows);
    for (int row = 0; row < rows; ++row, ++key.index) streams.emplace_back(key);
    return streams;
}

}  // namespace

Matrix levelsOf(const Examples& examples, Range rows) {
    Matrix levels(rows.size(), examples.pixels.columns());
    for (int row = 0; row < rows.size(); ++row)
        examples.readLevels(rows.begin + row, levels.row(row));
    return levels;
}

Matrix hiddenMeans(const Rbm& model, Matrix levels) {
    Matrix means(levels.rows(), model.hidden());
    for (int row = 0; row < levels.rows(); ++row) {
        const std::span<float> reals = levels.row(row).last(model.precisions().size());
        std::ranges::transform(reals, model.precisions(), reals.begin(), std::multiplies());
        std::ranges::copy(model.parameters().hiddenBias.row(0), means.row(row).begin());
    }
    kernels::addWeightedRows(levels, model.parameters().weights, 0, means, 0);
    kernels::scaledSigmoid(means, 1, means.allRows());
    return means;
}

DrawnUnits ascend(const Rbm& layer, const UnitMatrix& visible, StreamKey key,
                  std::span<double> terms) {
    const Range rows = visible.allRows();
    std::vector<LaneRandom> streams = streamsFrom(key, rows.size());
    DrawnUnits hidden{UnitMatrix(rows.size(), layer.hidden()), Matrix(rows.size(), layer.hidden())};
    layer.hiddenInput(visible, hidden.means, rows);
    kernels::drawUnits(hidden.means, std::vector(rows.size(), 1.F), streams, hidden.states, rows);
    Matrix back(rows.size(), layer.visible());
    layer.visibleInput(hidden.states, back, rows);
    for (int row = 0; row < rows.size(); ++row) {
        const std::span<const float> up = hidden.means.row(row);
        const std::span<const float> down = back.row(row);
        terms[row] += layer.layer().logWeight(layer, visible[row], down) -
                      layer.layer().logNormaliser(layer, down) -
                      (kernels::sumWhereOn(hidden.states.row(row), up) - kernels::sumSoftplus(up));
    }
    kernels::scaledSigmoid(hidden.means, 1, rows);
    return hidden;
}

DrawnUnits descend(std::span<const Rbm> layers, const UnitMatrix& hidden, StreamKey key) {
    const Range rows = hidden.allRows();
    std::vector<LaneRandom> streams = streamsFrom(key, rows.size());
    DrawnUnits drawn{hidden, {}};
    for (std::size_t depth = layers.size(); depth-- > 0;) {
        const Rbm* layer = &layers[depth];
        drawn.means = Matrix(rows.size(), layer->visible());
        layer->visibleInput(drawn.states, drawn.means, rows);
        drawn.states = layer->layer().states(rows.size());
        layer->layer().draw({*layer}, drawn.means, std::vector(rows.size(), 1.F), streams,
                            drawn.states, rows);
        for (int row = 0; row < rows.size(); ++row)
            layer->layer().findMeans({*layer}, 1, drawn.means, row);
    }
    return drawn;
}

std::uint32_t checksumOver(const DataSummary& data, const Layers& layers) {
    std::uint32_t sum = data.checksum;
    for (const Rbm& layer : layers) {
        Parameters parameters = layer.parameters();
        for (const auto& [name, array] : stateOf(parameters)) sum = checksum(array.bytes(), sum);
    }
    return sum;
}

}  // namespace tempera
