

#include "kinds/rbm/model/model.h"

#include <atomic>
#include <cmath>

#include "numeric/kernels.h"

namespace tempera {
namespace {

// A pass over the weights is bound by memory: each costs as much as this many additions in a sweep.
constexpr double kPassCost = 16;

}  // namespace

bool Parameters::assign(float a, const Parameters& x, float b, const Parameters& y,
                        ThreadPool& pool) {
    std::atomic<bool> finite =
        kernels::combine(a, x.hiddenBias, b, y.hiddenBias, hiddenBias, {0, 1}) &&
        kernels::combine(a, x.visibleBias, b, y.visibleBias, visibleBias, {0, 1});
    pool.forRows(weights.allRows(), kPassCost * hidden(), [&](Range rows) {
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
}

Parameters randomParameters(int visible, int hidden, double scale, std::uint64_t seed) {
    Parameters parameters(visible, hidden);
    Random random({seed, Purpose::Weights});
    for (int unit = 0; unit < visible; ++unit) {
        for (float& weight : parameters.weights.row(unit)) {
            weight = static_cast<float>(scale * (2 * random.uniform() - 1));
        }
    }
    return parameters;
}

Matrix baseLogOdds(const UnitMatrix& data) {
    Matrix logOdds(1, data.columns());
    std::vector<double> timesOn(data.columns());
    for (int row = 0; row < data.rows(); ++row) {
        forEachOn(data.row(row), [&](int unit) { timesOn[unit] += 1; });
    }
    for (int unit = 0; unit < data.columns(); ++unit) {
        // One more example of each value keeps a constant pixel's log-odds finite.
        const double odds = (timesOn[unit] + 1) / (data.rows() - timesOn[unit] + 1);
        logOdds(0, unit) = static_cast<float>(std::log(odds));
    }
    return logOdds;
}

Rbm::Rbm(Parameters parameters)
    : parameters_(std::move(parameters)), transposed_(hidden(), visible()) {
    kernels::transpose(parameters_.weights, transposed_, transposed_.allRows());
}

void Rbm::exchange(Parameters& replacement, ThreadPool& pool) {
    std::swap(parameters_, replacement);
    pool.forRows(transposed_.allRows(), kPassCost * visible(),
                 [&](Range rows) { kernels::transpose(parameters_.weights, transposed_, rows); });
}

void Rbm::hiddenInput(const UnitMatrix& visibleStates, Matrix& input, Range rows,
                      Range units) const {
    kernels::sumRows(visibleStates, parameters_.weights, parameters_.hiddenBias.row(0), input, rows,
                     units);
}

void Rbm::visibleInput(const UnitMatrix& hiddenStates, Matrix& input, Range rows,
                       Range units) const {
    kernels::sumRows(hiddenStates, transposed_, parameters_.visibleBias.row(0), input, rows, units);
}

double Rbm::freeEnergy(BitRow visibleState, std::span<const float> input) const {
    return -kernels::sumWhereOn(visibleState, parameters_.visibleBias.row(0)) -
           kernels::sumSoftplus(input);
}

void Rbm::archive(const Archive& archive) {
    parameters_.archive(archive);
    if (archive.isRestoring()) *this = Rbm(std::move(parameters_));
}

}  // namespace tempera
