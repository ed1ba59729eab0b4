#include "rbm/gradient.h"

#include "numeric/kernels.h"

namespace tempera {

void GradientEstimator::estimate(const Rbm& model, const BitMatrix& batch, const Rbm& samplingModel,
                                 const BitMatrix& negatives, Parameters& gradient,
                                 Workers& workers) {
    examples_.clear(0, model.visible());
    examples_.append(batch, batch.allRows());
    examples_.append(negatives, negatives.allRows());
    batchSize_ = batch.rows();
    const int count = examples_.rows();
    hiddenMeans_.reshape(count, model.hidden());
    examplesByUnit_.clear(model.visible(), count);
    everyExample_.clear(1, count);
    std::ranges::fill(gradient.visibleBias.row(0), 0.F);

    addSide(model, {0, batch.rows()}, +1, gradient, workers);
    if (negatives.rows() > 0) addSide(samplingModel, {batch.rows(), count}, -1, gradient, workers);

    // As v is binary, row i of the sum of v h' is the sum of h over the examples with v_i on.
    workers.forRows(
        gradient.weights.allRows(), static_cast<double>(count) * model.hidden(), [&](Range units) {
            kernels::sumRows(examplesByUnit_, hiddenMeans_, {}, gradient.weights, units);
        });
    kernels::sumRows(everyExample_, hiddenMeans_, {}, gradient.hiddenBias, {0, 1});
}

const Matrix& GradientEstimator::hiddenMeansOfBatch() {
    batchMeans_.reshape(1, hiddenMeans_.columns());
    std::ranges::fill(batchMeans_.row(0), 0.F);
    for (int row = 0; row < batchSize_; ++row)
        kernels::addScaled(1, hiddenMeans_.row(row), batchMeans_.row(0));
    return batchMeans_;
}

void GradientEstimator::addSide(const Rbm& model, Range rows, float sign, Parameters& gradient,
                                Workers& workers) {
    const float share = sign / static_cast<float>(rows.size());
    workers.forRows(rows, model.weightCount(), [&](Range part) {
        model.hiddenInput(examples_, hiddenMeans_, part);
        kernels::scaledSigmoid(hiddenMeans_, share, part);
    });
    const std::span<float> visibleBias = gradient.visibleBias.row(0);
    for (int example = rows.begin; example < rows.end; ++example) {
        everyExample_.set(0, example);
        forEachOn(examples_.row(example), [&](int unit) {
            examplesByUnit_.set(unit, example);
            visibleBias[unit] += share;
        });
    }
}

}  // namespace tempera
