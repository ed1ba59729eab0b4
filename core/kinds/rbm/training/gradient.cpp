#include "kinds/rbm/training/gradient.h"

#include "numeric/kernels.h"

namespace tempera {
namespace {

constexpr double kSigmoidCost = 64;  // In additions of a weight.
constexpr double kTallyCost = 2500;  // Of 64 units of an example.
// The whole number that stands for a gradient of 1. Each example's rounding can add one more.
constexpr float kWholeGradient = 30'000;

}  // namespace

void GradientEstimator::estimate(const Rbm& model, const UnitMatrix& batch,
                                 const Rbm& samplingModel, const UnitMatrix& negatives,
                                 Parameters& gradient, ThreadPool& pool) {
    findMeansAndBiases(model, batch, samplingModel, negatives, gradient, pool);
    // Where v is binary, row i of the sum of v h' is the sum of h over the examples with v_i on.
    pool.forRows(examplesByUnit_.allRows(), static_cast<double>(examples_.rows()) * model.hidden(),
                 [&](Range units) {
                     if (areWholes_) {
                         kernels::blendWholeRows(examplesByUnit_, wholeMeans_,
                                                 {0, 1 / kWholeGradient}, gradient.weights, units);
                     } else {
                         kernels::sumRows(examplesByUnit_, hiddenMeans_, {}, gradient.weights,
                                          units);
                     }
                 });
    if (examples_.reals() > 0) sumOverReals(gradient.weights, pool);
}

void GradientEstimator::ascend(Rbm& model, const UnitMatrix& batch, const UnitMatrix& negatives,
                               float rate, float decay, Parameters& biases, ThreadPool& pool) {
    findMeansAndBiases(model, batch, model, negatives, biases, pool);
    const kernels::Blend blend{1 - rate * decay, rate / kWholeGradient};
    model.revise(
        [&](Matrix& weights, Range visible, Range hidden) {
            kernels::blendWholeRows(examplesByUnit_, wholeMeans_, blend, weights, visible, hidden);
        },
        rate, biases, pool);
}

void GradientEstimator::findMeansAndBiases(const Rbm& model, const UnitMatrix& batch,
                                           const Rbm& samplingModel, const UnitMatrix& negatives,
                                           Parameters& gradient, ThreadPool& pool) {
    examples_.clear(0, model.visible(), model.layer().reals());
    examples_.append(batch, batch.allRows());
    examples_.append(negatives, negatives.allRows());
    batchSize_ = batch.rows();
    const int count = examples_.rows();
    hiddenMeans_.reshape(count, model.hidden());
    areWholes_ = sumsInWholes(model, count);
    if (areWholes_ && wholeMeans_.paddedRows() < count) wholeMeans_ = {count, model.hidden()};
    examplesByUnit_.clear(examples_.bits(), count);
    reals_.reshape(count, examples_.reals());
    everyExample_.clear(1, count);
    std::ranges::fill(gradient.visibleBias.row(0), 0.F);
    std::ranges::fill(gradient.logVariance.row(0), 0.F);

    const Side data{&model, {0, batchSize_}, +1};
    const Side samples{&samplingModel, {batchSize_, count}, -1};
    pool.forBlocks({0, count}, model.hidden(), model.weightCount(), [&](Range part, Range units) {
        if (&samplingModel == &model) model.quickHiddenInput(examples_, hiddenMeans_, part, units);
        for (const Side& side : {data, samples}) {
            if (&samplingModel != &model)
                side.model->quickHiddenInput(examples_, hiddenMeans_, side.within(part), units);
            if (areWholes_) roundMeans(side, side.within(part), units);
        }
    });
    pool.forRows({0, divideRoundingUp(examples_.bits(), kWordBits)}, kTallyCost * count,
                 [&](Range words) {
                     for (const Side& side : {data, samples})
                         tally(side, words, gradient.visibleBias.row(0));
                 });
    for (int example = 0; example < count; ++example) everyExample_.set(0, example);
    for (const Side& side : {data, samples}) {
        if (examples_.reals() > 0) tallyReals(side, gradient);
    }
    if (areWholes_) {
        kernels::blendWholeRows(everyExample_, wholeMeans_, {0, 1 / kWholeGradient},
                                gradient.hiddenBias, {0, 1});
        return;
    }
    pool.forRows({0, count}, kSigmoidCost * model.hidden(), [&](Range part) {
        for (const Side& side : {data, samples})
            kernels::scaledSigmoid(hiddenMeans_, side.share(), side.within(part));
    });
    kernels::sumRows(everyExample_, hiddenMeans_, {}, gradient.hiddenBias, {0, 1});
}

// A dither that is spread evenly over a step makes the rounding unbiased, even for a tiny mean.
void GradientEstimator::roundMeans(const Side& side, Range part, Range units) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    for (int row = part.begin; row < part.end; ++row) {
        const std::uint64_t turn = (step_ * examples_.rows() + row) * kGoldenRatio;
        const float dither = (static_cast<float>(turn >> 48U) + 0.5F) * 0x1p-16F - 0.5F;
        kernels::roundSigmoids(hiddenMeans_, row, side.share() * kWholeGradient, dither,
                               wholeMeans_, units);
    }
}

const Matrix& GradientEstimator::hiddenMeansOfBatch() {
    batchMeans_.reshape(1, hiddenMeans_.columns());
    std::ranges::fill(batchMeans_.row(0), 0.F);
    if (areWholes_) {
        UnitMatrix batch = everyExample_.blank(1);
        for (int row = 0; row < batchSize_; ++row) batch.set(0, row);
        kernels::blendWholeRows(batch, wholeMeans_, {0, 1 / kWholeGradient}, batchMeans_, {0, 1});
        return batchMeans_;
    }
    for (int row = 0; row < batchSize_; ++row)
        kernels::addScaled(1, hiddenMeans_.row(row), batchMeans_.row(0));
    return batchMeans_;
}

void GradientEstimator::tally(const Side& side, Range part, std::span<float> visibleBias) {
    // Locals, as a store to the bits could otherwise change any of the members.
    const std::size_t stride = divideRoundingUp(examples_.rows(), kWordBits);
    const std::size_t first = std::size_t{kWordBits} * part.begin;
    std::uint64_t* const byUnit = examplesByUnit_.words().data() + first * stride;
    float* const sums = visibleBias.data() + first;
    for (int example = side.rows.begin; example < side.rows.end; ++example) {
        std::uint64_t* const words = byUnit + example / kWordBits;
        const std::uint64_t bit = std::uint64_t{1} << (example % kWordBits);
        forEachOn(examples_.row(example).subspan(part.begin, part.size()),
                  [&, share = side.share()](int unit) {
                      words[unit * stride] |= bit;
                      sums[unit] += share;
                  });
    }
}

void GradientEstimator::tallyReals(const Side& side, Parameters& gradient) {
    const std::span<float> sums = gradient.visibleBias.row(0).subspan(examples_.bits());
    const std::span<float> squares = gradient.logVariance.row(0);
    for (int example = side.rows.begin; example < side.rows.end; ++example) {
        const float share = side.share();
        std::ranges::copy(examples_.realsOf(example), reals_.row(example).begin());
        for (int unit = 0; const float value : examples_.realsOf(example)) {
            sums[unit] += share * value;
            squares[unit++] += share * value * value;
        }
    }
}

void GradientEstimator::sumOverReals(Matrix& weights, ThreadPool& pool) {
    realsByUnit_.reshape(reals_.columns(), reals_.rows());
    kernels::transpose(reals_, realsByUnit_, realsByUnit_.allRows());
    for (int unit = examples_.bits(); unit < weights.rows(); ++unit)
        std::ranges::fill(weights.row(unit), 0.F);
    // All rows go together, and the threads share out the columns.
    pool.forBlocks({0, 1}, weights.columns(),
                   1.0 * examples_.rows() * examples_.reals() * weights.columns(),
                   [&](Range /*all*/, Range columns) {
                       kernels::addWeightedRows(realsByUnit_, hiddenMeans_, 0, weights,
                                                examples_.bits(), columns);
                   });
}

}  // namespace tempera
