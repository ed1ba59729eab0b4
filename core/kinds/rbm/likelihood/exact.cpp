

#include "kinds/rbm/likelihood/exact.h"

#include <Eigen/Core>

#include <numeric>

#include "kinds/rbm/model/model_settings.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;

// A product of doubles is safe while its log stays within this.
constexpr double kSafeExponent = 600;

// Row r of the matrix is column r of the result.
ArrayXXd columnsOf(const Matrix& matrix) {
    const Eigen::OuterStride<> stride(static_cast<Eigen::Index>(matrix.stride()));
    return Eigen::Map<const Eigen::ArrayXXf, 0, Eigen::OuterStride<>>(
               matrix.row(0).data(), matrix.columns(), matrix.rows(), stride)
        .cast<double>();
}

double totalSoftplus(const ArrayXd& input) {
    // Each factor 1 + exp(-|x|) is at most 2, so one log serves hundreds of them.
    constexpr Eigen::Index kBlock = 512;
    double total = input.max(0.0).sum();
    for (Eigen::Index first = 0; first < input.size(); first += kBlock) {
        const auto block = input.segment(first, std::min(kBlock, input.size() - first));
        total += std::log((1 + (-block.abs()).exp()).prod());
    }
    return total;
}

// Z is the sum, over states s of the small layer, of exp(bias's) times the product over the other
// layer's units of 1 + exp(x), x being their input. Split s into outer and inner units, and x into
// a + b to match. Then 1 + exp(a + b) = (1 + exp(a)) (q + p exp(b)) with p = sigmoid(a) = 1 - q,
// and a table of exp(b) leaves one multiply-add for each state and unit.
class PartitionSum {
public:
    PartitionSum(const Matrix& weights, const Matrix& bias, const Matrix& otherBias)
        : weights_(columnsOf(weights)), bias_(columnsOf(bias)), otherBias_(columnsOf(otherBias)) {
        constexpr int kMostInner = 7;
        reach_ = ArrayXd::Zero(otherBias_.size());
        while (inner_ < std::min(kMostInner, weights.rows()) &&
               (reach_ + weights_.col(inner_).abs()).maxCoeff() < kSafeExponent) {
            reach_ += weights_.col(inner_++).abs();
        }
        expInner_ = ArrayXXd::Ones(1 << inner_, otherBias_.size());
        innerBias_ = ArrayXd::Zero(1 << inner_);
        for (int state = 1; state < 1 << inner_; ++state) {
            const int unit = std::countr_zero(static_cast<unsigned>(state));
            const int rest = state & (state - 1);
            expInner_.row(state) = expInner_.row(rest) * weights_.col(unit).exp().transpose();
            innerBias_[state] = innerBias_[rest] + bias_[unit];
        }
    }

    int outerStates() const { return 1 << (bias_.size() - inner_); }
    double costPerOuterState() const { return 20.0 * static_cast<double>(expInner_.size()); }

    double logSumOverInner(std::uint64_t outerState) const {
        ArrayXd input = otherBias_;
        double common = 0;
        forEachOn({&outerState, 1}, [&](int unit) {
            input += weights_.col(inner_ + unit);
            common += bias_[inner_ + unit];
        });
        const ArrayXd tail = (-input.abs()).exp();
        ArrayXd logTerms = innerBias_;
        ArrayXd product = ArrayXd::Ones(logTerms.size());
        double reached = 0;
        for (Eigen::Index unit = 0; unit < input.size(); ++unit) {
            if (reached + reach_[unit] > kSafeExponent) {
                logTerms += product.log();
                product.setOnes();
                reached = 0;
            }
            reached += reach_[unit];
            const double larger = 1 / (1 + tail[unit]);
            const double smaller = tail[unit] * larger;
            const bool likely = input[unit] > 0;
            product *=
                (likely ? smaller : larger) + (likely ? larger : smaller) * expInner_.col(unit);
        }
        logTerms += product.log();
        return common + totalSoftplus(input) +
               logSumExp({logTerms.data(), static_cast<std::size_t>(logTerms.size())});
    }

private:
    ArrayXXd weights_;  // A column for each unit of the small layer.
    ArrayXd bias_;
    ArrayXd otherBias_;
    int inner_ = 0;
    ArrayXd reach_;  // The most that the inner units can add to or take from each input.
    ArrayXXd expInner_;
    ArrayXd innerBias_;
};

// For any visible units. In a Gray code, one hidden unit changes from each state to the next.
double logSumOverHidden(const Rbm& model, ThreadPool& pool) {
    const ArrayXXd weights = columnsOf(model.weightsByHiddenUnit());
    const ArrayXd bias = columnsOf(model.parameters().hiddenBias);
    const int inner = std::min(8, model.hidden());
    std::vector<double> logSums(std::size_t{1} << (model.hidden() - inner));
    const auto sumOverInner = [&](std::uint64_t outer) {
        ArrayXd input = columnsOf(model.parameters().visibleBias);
        double own = 0;
        const auto add = [&](int unit, double sign) {
            input += sign * weights.col(unit);
            own += sign * bias[unit];
        };
        forEachOn({&outer, 1}, [&](int unit) { add(inner + unit, 1); });
        std::vector<double> terms(std::size_t{1} << inner);
        for (unsigned step = 0; step < terms.size(); ++step) {
            const int unit = std::countr_zero(step);
            if (step > 0) add(unit, ((step ^ (step >> 1U)) >> unit & 1U) != 0 ? 1 : -1);
            terms[step] = own + model.layer().logNormaliser(
                                    model, std::span<const double>(input.data(), model.visible()));
        }
        return logSumExp(terms);
    };
    pool.forRows({0, static_cast<int>(logSums.size())}, std::ldexp(500.0 * model.visible(), inner),
                 [&](Range part) {
                     for (int outer = part.begin; outer < part.end; ++outer)
                         logSums[outer] = sumOverInner(outer);
                 });
    return logSumExp(logSums);
}

}  // namespace

double exactLogPartition(const Rbm& model, ThreadPool& pool) {
    if (!model.layer().isBinary()) return logSumOverHidden(model, pool);
    const Parameters& parameters = model.parameters();
    const PartitionSum sum =
        model.hidden() <= model.visible()
            ? PartitionSum(model.weightsByHiddenUnit(), parameters.hiddenBias,
                           parameters.visibleBias)
            : PartitionSum(parameters.weights, parameters.visibleBias, parameters.hiddenBias);
    std::vector<double> logTerms(sum.outerStates());
    pool.forRows({0, sum.outerStates()}, sum.costPerOuterState(), [&](Range states) {
        for (int state = states.begin; state < states.end; ++state) {
            logTerms[state] = sum.logSumOverInner(state);
        }
    });
    return logSumExp(logTerms);
}

bool isExactSumCheap(const Rbm& model) {
    constexpr double kMostProducts = 3e10;
    const int summed = summedUnits(model.layer(), model.hidden());
    const int others = model.visible() + model.hidden() - summed;
    return summed <= kMostSummedUnits &&
           std::ldexp(others, summed + extraSumCost(model.layer().layout())) <= kMostProducts;
}

DistinctRows::DistinctRows(const Examples& data)
    : rows(data.pixels.blank(0)), boundOffset(data.boundOffset) {
    const UnitMatrix& all = data.pixels;
    std::vector<int> order(all.rows());
    std::iota(order.begin(), order.end(), 0);
    // Real values seldom repeat.
    const bool merges = all.reals() == 0;
    if (merges) {
        std::ranges::sort(order, [&](int first, int second) {
            return std::ranges::lexicographical_compare(all.row(first), all.row(second));
        });
    }
    for (const int row : order) {
        if (!merges || rows.rows() == 0 ||
            !std::ranges::equal(rows.row(rows.rows() - 1), all.row(row))) {
            rows.append(all, {row, row + 1});
            shares.push_back(0);
        }
        shares.back() += data.weightOf(row);
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
}

double meanFreeEnergy(const Rbm& model, const DistinctRows& data, ThreadPool& pool) {
    const ArrayXXd weights = columnsOf(model.parameters().weights);
    const ArrayXd hiddenBias = columnsOf(model.parameters().hiddenBias);
    const ArrayXd visibleBias = columnsOf(model.parameters().visibleBias);
    std::vector<double> energies(data.shares.size());
    pool.forRows(data.rows.allRows(), 10 * model.weightCount(), [&](Range rows) {
        for (int row = rows.begin; row < rows.end; ++row) {
            ArrayXd input = hiddenBias;
            forEachOn(data.rows.row(row), [&](int unit) {
                input += weights.col(unit);
                energies[row] -= visibleBias[unit];
            });
            const UnitRow state = data.rows[row];
            for (int real = 0; const double value : state.reals) {
                input += value * model.precisions()[real] * weights.col(state.firstReal + real);
                ++real;
            }
            if (!state.reals.empty()) energies[row] = -model.logOwnWeight(state);
            energies[row] -= totalSoftplus(input);
        }
    });
    return std::inner_product(energies.begin(), energies.end(), data.shares.begin(), 0.0) -
           data.boundOffset;
}

}  // namespace tempera
