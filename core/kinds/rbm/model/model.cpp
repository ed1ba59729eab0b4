

#include "kinds/rbm/model/model.h"

#include <atomic>
#include <cmath>

#include "numeric/kernels.h"

namespace tempera {

bool Parameters::assign(float a, const Parameters& x, float b, const Parameters& y,
                        ThreadPool& pool) {
    std::atomic<bool> finite =
        kernels::combine(a, x.hiddenBias, b, y.hiddenBias, hiddenBias, {0, 1}) &&
        kernels::combine(a, x.visibleBias, b, y.visibleBias, visibleBias, {0, 1}) &&
        kernels::combine(a, x.logVariance, b, y.logVariance, logVariance, {0, 1});
    pool.forRows(weights.allRows(), ThreadPool::kPassCost * hidden(), [&](Range rows) {
        if (!kernels::combine(a, x.weights, b, y.weights, weights, rows)) finite = false;
    });
    return finite;
}

void Parameters::archive(const Archive& archive) {
    // Files have a row for each hidden unit, as other libraries do.
    Matrix stored(hidden(), visible());
    kernels::transpose(weights, stored, stored.allRows());
    archive.field("weights", stored);
    if (archive.isRestoring()) kernels::transpose(stored, weights, weights.allRows());
    archive.field("hidden_bias", hiddenBias.row(0), {hidden()});
    archive.field("visible_bias", visibleBias.row(0), {visible()});
    if (layer.reals() > 0) archive.field("log_variance", logVariance.row(0), {layer.reals()});
    if (archive.isRestoring()) return;

    // With these, a model can be read where its data is not known.
    const UnitLayout& layout = layer.layout();
    std::vector<std::int64_t> sizes(layout.siteSizes().begin(), layout.siteSizes().end());
    if (!sizes.empty()) archive.field("site_sizes", sizes);
    if (layer.reals() == 0) return;
    using By = UnitLayout::Standardisation;
    for (const auto& [name, part] :
         {std::pair("column_mean", &By::mean), std::pair("column_sd", &By::sd)}) {
        std::vector<double> values(layer.reals());
        std::ranges::transform(layout.standardisations(), values.begin(), part);
        archive.field(name, values);
    }
}

Parameters randomParameters(const VisibleLayer& visible, int hidden, double scale,
                            std::uint64_t seed) {
    Parameters parameters(visible, hidden);
    Random random({seed, Purpose::Weights});
    for (int unit = 0; unit < visible.width(); ++unit) {
        for (float& weight : parameters.weights.row(unit)) {
            weight = static_cast<float>(scale * (2 * random.uniform() - 1));
        }
    }
    return parameters;
}

Parameters independentModel(const VisibleLayer& visible, const Examples& data) {
    UnitSums sums{0, std::vector<double>(visible.width()), std::vector<double>(visible.width())};
    for (int row = 0; row < data.size(); ++row) {
        const double weight = data.weightOf(row);
        sums.count += weight;
        forEachValue(data.pixels[row], [&](int unit, double value) {
            sums.values[unit] += weight * value;
            sums.squares[unit] += weight * value * value;
        });
    }
    Parameters model(visible, 1);
    visible.fit(sums, model);
    return model;
}

Rbm::Rbm(Parameters parameters) : parameters_(std::move(parameters)) {
    takeVariances();
}

void Rbm::takeVariances() {
    precisions_.clear();
    sds_.clear();
    for (const float logVariance : parameters_.logVariance.row(0)) {
        precisions_.push_back(std::exp(-logVariance));
        sds_.push_back(std::exp(logVariance / 2));
    }
}

void Rbm::exchange(Parameters& replacement, ThreadPool& pool, int fractionBits) {
    std::swap(parameters_, replacement);
    takeVariances();
    transposed_.outdate();
    roundTo(fractionBits, pool);
    if (!rounded_) transposed_.make(parameters_.weights, pool);
}

void Rbm::revise(const Change& change, float rate, const Parameters& biases, ThreadPool& pool) {
    kernels::addScaled(rate, biases.hiddenBias.row(0), parameters_.hiddenBias.row(0));
    kernels::addScaled(rate, biases.visibleBias.row(0), parameters_.visibleBias.row(0));
    transposed_.outdate();
    roundTo(fractionBits_, pool,
            [&](Range rows, Range columns) { change(parameters_.weights, rows, columns); });
}

void Rbm::roundTo(int fractionBits, ThreadPool& pool, const RoundedWeights::Change& change) {
    for (int bits = fractionBits; bits >= kLeastFractionBits && gainsFromRounding(); --bits) {
        if (!rounded_) rounded_.emplace(visible(), hidden());
        fractionBits_ = bits;
        if (rounded_->take(parameters_.weights, std::ldexp(1.F, -bits), pool,
                           bits == fractionBits ? change : nullptr))
            return;
    }
    fractionBits_ = 0;
    rounded_.reset();
}

void Rbm::roundFixed() {
    ThreadPool alone;
    roundTo(0, alone);
    if (!gainsFromRounding()) return;
    const float step = RoundedWeights::leastStepFor(parameters_.weights);
    if (step > 2 * kMostErrorIfFixed) return;
    if (!rounded_.emplace(visible(), hidden()).take(parameters_.weights, step, alone))
        rounded_.reset();
}

void Rbm::hiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                      Range units) const {
    kernels::sumRows(visibleStates, parameters_.weights, parameters_.hiddenBias.row(0), input, rows,
                     units);
    if (precisions_.empty()) return;
    thread_local Matrix scaled;
    scaled.reshape(rows.size(), visibleStates.reals());
    for (int row = 0; row < rows.size(); ++row) {
        std::ranges::transform(visibleStates.realsOf(rows.begin + row), precisions_,
                               scaled.row(row).begin(), std::multiplies());
    }
    kernels::addWeightedRows(scaled, parameters_.weights, visibleStates.bits(), input, rows.begin,
                             units);
}

void Rbm::visibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                       Range units) const {
    kernels::sumRows(hiddenStates, weightsByHiddenUnit(), parameters_.visibleBias.row(0), input,
                     rows, units);
}

void Rbm::quickHiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows, Range units,
                           KeptSums* kept) const {
    if (rounded_) {
        kernels::sumRoundedRows(visibleStates, rounded_->byVisibleUnit(),
                                parameters_.hiddenBias.row(0), input, rows, units, kept);
    } else {
        hiddenInput(visibleStates, input, rows, units);
    }
}

void Rbm::quickVisibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows, Range units,
                            KeptSums* kept) const {
    if (rounded_) {
        kernels::sumRoundedRows(hiddenStates, rounded_->byHiddenUnit(),
                                parameters_.visibleBias.row(0), input, rows, units, kept);
    } else {
        visibleInput(hiddenStates, input, rows, units);
    }
}

double Rbm::freeEnergy(const UnitRow& visibleState, std::span<const float> input) const {
    return -logOwnWeight(visibleState) - kernels::sumSoftplus(input);
}

void Rbm::archive(const Archive& archive) {
    parameters_.archive(archive);
    if (archive.isRestoring()) *this = Rbm(std::move(parameters_));
}

}  // namespace tempera
