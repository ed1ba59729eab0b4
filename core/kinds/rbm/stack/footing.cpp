#include "kinds/rbm/stack/footing.h"

#include "data/binarize.h"
#include "kinds/rbm/model/model_settings.h"

namespace tempera {
namespace {

// The states are drawn once for scores, and afresh from their means in training.
Examples hiddenExamples(const Rbm& layer, const Examples& lower, std::uint64_t stream,
                        ThreadPool& pool) {
    constexpr int kRowsInTask = 200;
    const int count = lower.size();
    const auto width = static_cast<std::size_t>(layer.hidden());
    Examples upper{UnitMatrix(count, layer.hidden()),        lower.labels, lower.weights,
                   std::vector<std::uint8_t>(count * width), true,         lower.boundOffset};
    std::vector<double> terms(count);
    pool.forEach(divideRoundingUp(count, kRowsInTask), [&](int task) {
        pool.throwIfCancelled();
        const Range rows{task * kRowsInTask, std::min(count, (task + 1) * kRowsInTask)};
        DrawnUnits hidden =
            ascend(layer, lower.pixels.slice(rows),
                   {0, Purpose::Stack, static_cast<std::uint64_t>(rows.begin), stream},
                   std::span(terms).subspan(rows.begin, rows.size()));
        if (!lower.grey.empty()) hidden.means = hiddenMeans(layer, levelsOf(lower, rows));
        for (int row = rows.begin; row < rows.end; ++row) {
            upper.pixels.setRow(row, hidden.states[row - rows.begin]);
            std::ranges::transform(
                hidden.means.row(row - rows.begin), &upper.grey[row * width],
                [](float mean) { return static_cast<std::uint8_t>(std::lrint(kWhite * mean)); });
        }
    });
    double sum = 0;
    double total = 0;
    for (int row = 0; row < count; ++row) {
        sum += lower.weightOf(row) * terms[row];
        total += lower.weightOf(row);
    }
    if (count > 0) upper.boundOffset += sum / total;
    return upper;
}

}  // namespace

Footing footingOn(std::shared_ptr<const DataSet> bottom, Layers below, ThreadPool& pool) {
    Footing footing{bottom, std::move(bottom), std::make_shared<const Layers>(std::move(below))};
    const Layers& layers = *footing.below;
    if (layers.empty()) return footing;
    const DataSummary& own = footing.bottom->summary;
    requireFit(layers[0].layer(), own, "; set data.source to what the lowest layer has learned");

    DataSet top{.summary = own};
    top.summary.below = {static_cast<int>(layers.size()), own.shape, own.units};
    top.summary.shape = {1, layers.back().hidden()};
    top.summary.units = {};
    top.summary.featureNames = {};
    top.summary.modeNames = {};
    top.summary.modeRule = {};
    top.summary.checksum = checksumOver(own, layers);
    std::uint64_t stream = 0;
    for (Examples DataSet::* part : {&DataSet::train, &DataSet::validation, &DataSet::test}) {
        for (const Examples* lower = &(*footing.bottom.*part); const Rbm& layer : layers) {
            top.*part = hiddenExamples(layer, *lower, ++stream, pool);
            lower = &(top.*part);
        }
    }
    footing.data = std::make_shared<const DataSet>(std::move(top));
    return footing;
}

}  // namespace tempera
