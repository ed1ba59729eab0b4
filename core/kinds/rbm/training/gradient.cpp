#include "kinds/rbm/training/gradient.h"

#include "numeric/kernels.h"

namespace tempera {
namespace {

constexpr double kSigmoidCost = 64;  // In additions of a weight.

}  // namespace

void GradientEstimator::estimate(const Rbm& model, const UnitMatrix& batch, const Rbm& samplingModel,
                                 const UnitMatrix& negatives, Parameters& gradient,
                                 ThreadPool& pool) {
    examples_.clear(0, model.visible(), model.layer().reals());
    examples_.append(batch, batch.allRows());
    examples_.append(negatives, negatives.allRows());
    batchSize_ = batch.rows();
    const int count = examples_.rows();
    hiddenMeans_.reshape(count, model.hidden());
    examplesByUnit_.clear(examples_.bits(), count);
    realsByUnit_.reshape(examples_.reals(), count);
    everyExample_.clear(1, count);
    std::ranges::fill(gradient.visibleBias.row(0), 0.F);
    std::ranges::fill(gradient.logVariance.row(0), 0.F);

    const Side data{&model, {0, batchSize_}, +1};
    const Side samples{&samplingModel, {batchSize_, count}, -1};
    pool.forBlocks({0, count}, model.hidden(), model.weightCount(), [&](Range part, Range units) {
        if (&samplingModel == &model) {
            model.hiddenInput(examples_, hiddenMeans_, part, units);
            return;
        }
        for (const Side& side : {data, samples})
            side.model->hiddenInput(examples_, hiddenMeans_, side.within(part), units);
    });
    pool.forRows({0, count}, kSigmoidCost * model.hidden(), [&](Range part) {
        for (const Side& side : {data, samples})
            kernels::scaledSigmoid(hiddenMeans_, side.share(), side.within(part));
    });
    for (const Side& side : {data, samples}) {
        tally(side, gradient.visibleBias.row(0));
        if (examples_.reals() > 0) tallyReals(side, gradient);
    }

    // Where v is binary, row i of the sum of v h' is the sum of h over the examples with v_i on.
    pool.forRows(examplesByUnit_.allRows(), static_cast<double>(count) * model.hidden(),
                 [&](Range units) {
                     kernels::sumRows(examplesByUnit_, hiddenMeans_, {}, gradient.weights, units);
                 });
    if (examples_.reals() > 0) sumOverReals(gradient.weights, pool);
    kernels::sumRows(everyExample_, hiddenMeans_, {}, gradient.hiddenBias, {0, 1});
}

const Matrix& GradientEstimator::hiddenMeansOfBatch() {
    batchMeans_.reshape(1, hiddenMeans_.columns());
    std::ranges::fill(batchMeans_.row(0), 0.F);
    for (int row = 0; row < batchSize_; ++row)
        kernels::addScaled(1, hiddenMeans_.row(row), batchMeans_.row(0));
    return batchMeans_;
}

void GradientEstimator::tally(const Side& side, std::span<float> visibleBias) {
    // Locals, as a store to the bits could otherwise change any of the members.
    std::uint64_t* const byUnit = examplesByUnit_.words().data();
    const std::size_t stride = divideRoundingUp(examples_.rows(), kWordBits);
    for (int example = side.rows.begin; example < side.rows.end; ++example) {
        everyExample_.set(0, example);
        std::uint64_t* const words = byUnit + example / kWordBits;
        const std::uint64_t bit = std::uint64_t{1} << (example % kWordBits);
        forEachOn(examples_.row(example), [&, share = side.share()](int unit) {
            words[unit * stride] |= bit;
            visibleBias[unit] += share;
        });
    }
}

void GradientEstimator::tallyReals(const Side& side, Parameters& gradient) {
    const std::span<float> sums = gradient.visibleBias.row(0).subspan(examples_.bits());
    const std::span<float> squares = gradient.logVariance.row(0);
    for (int example = side.rows.begin; example < side.rows.end; ++example) {
        const float share = side.share();
        for (int unit = 0; const float value : examples_.realsOf(example)) {
            realsByUnit_(unit, example) = value;
            sums[unit] += share * value;
            squares[unit++] += share * value * value;
        }
    }
}

void GradientEstimator::sumOverReals(Matrix& weights, ThreadPool& pool) const {
    for (int unit = examples_.bits(); unit < weights.rows(); ++unit) std::ranges::fill(weights.row(unit), 0.F);
    // All rows go together, and the threads share out the columns.
    pool.forBlocks({0, 1}, weights.columns(), 1.0 * examples_.rows() * examples_.reals() * weights.columns(),
                   [&](Range /*all*/, Range columns) {
                       kernels::addWeightedRows(realsByUnit_, hiddenMeans_, 0, weights, examples_.bits(), columns);
                   });
}

}  // namespace tempera
