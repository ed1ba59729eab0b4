

#include "kinds/rbm/likelihood/proxies.h"

#include <numeric>

#include "numeric/kernels.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

// Calls score(block, first) for blocks of the data, and averages the sums that it returns. Fixed
// blocks bound the scratch space and keep the order of the sum the same on any number of threads.
template <class Score>
double meanOverBlocks(const UnitMatrix& data, ThreadPool& pool, const Score& score) {
    constexpr int kBlock = 64;
    std::vector<double> sums(divideRoundingUp(data.rows(), kBlock));
    pool.forEach(static_cast<int>(sums.size()), [&](int block) {
        const int first = block * kBlock;
        sums[block] = score(data.slice({first, std::min(data.rows(), first + kBlock)}), first);
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / data.rows();
}

// Minus the log of p(v_i | the others), for the one-hot units of a site.
double surpriseAtSite(const Parameters& model, BitRow state, Range site,
                      std::span<const float> input) {
    int own = site.begin;
    while (own + 1 < site.end && !isOn(state, own)) ++own;
    Matrix others(1, model.hidden());
    std::ranges::copy(input, others.row(0).begin());
    kernels::addScaled(-1, model.weights.row(own), others.row(0));
    std::vector<double> logWeights(site.size());
    for (int unit = site.begin; unit < site.end; ++unit) {
        logWeights[unit - site.begin] =
            model.visibleBias(0, unit) +
            kernels::sumSoftplus(others.row(0), 1, model.weights.row(unit));
    }
    return logSumExp(logWeights) - logWeights[own - site.begin];
}

}  // namespace

double pseudoLikelihood(const Rbm& model, const UnitMatrix& data, int unitsPerExample,
                        ThreadPool& pool) {
    const Parameters& parameters = model.parameters();
    const std::vector<Range> variables =
        model.layer().layout().discreteVariablesOf(model.visible());
    const int binary = model.layer().layout().binaryOf(model.visible());
    const auto units = static_cast<int>(variables.size());
    const int scored = std::clamp(
        static_cast<int>(std::int64_t{unitsPerExample} * units / model.visible()), 1, units);
    return meanOverBlocks(data, pool, [&](const UnitMatrix& block, std::int64_t first) {
        Matrix input(block.rows(), model.hidden());
        model.hiddenInput(block, input, block.allRows());
        double sum = 0;
        for (int row = 0; row < block.rows(); ++row) {
            const double asItIs = kernels::sumSoftplus(input.row(row));
            for (std::int64_t turn = 0; turn < scored; ++turn) {
                const auto unit = static_cast<int>((first + row + turn * units / scored) % units);
                if (unit >= binary) {
                    sum -=
                        surpriseAtSite(parameters, block.row(row), variables[unit], input.row(row));
                    continue;
                }
                const float flip = block(row, unit) ? -1.F : 1.F;
                // F(v) - F(v with this unit flipped)
                const double gain =
                    flip * parameters.visibleBias(0, unit) - asItIs +
                    kernels::sumSoftplus(input.row(row), flip, parameters.weights.row(unit));
                sum -= softplus(gain);
            }
        }
        return sum * units / scored;
    });
}

double reconstructionError(const Rbm& model, const UnitMatrix& data, std::uint64_t seed,
                           ThreadPool& pool) {
    return meanOverBlocks(data, pool, [&](const UnitMatrix& block, std::uint64_t first) {
        const Range rows = block.allRows();
        std::vector<LaneRandom> streams;
        streams.reserve(block.rows());
        for (int row = 0; row < block.rows(); ++row) {
            streams.emplace_back(StreamKey{seed, Purpose::Measurement, first + row});
        }
        Matrix input(block.rows(), model.hidden());
        UnitMatrix hidden(block.rows(), model.hidden());
        Matrix means(block.rows(), model.visible());
        model.hiddenInput(block, input, rows);
        kernels::drawUnits(input, std::vector(block.rows(), 1.F), streams, hidden, rows);
        model.visibleInput(hidden, means, rows);
        double sum = 0;
        for (int row = 0; row < block.rows(); ++row) {
            model.layer().findMeans({model}, 1, means, row);
            forEachValue(block[row], [&](int unit, float value) { means(row, unit) -= value; });
            for (const float miss : means.row(row)) sum += miss * miss;
        }
        return sum / model.visible();
    });
}

}  // namespace tempera
