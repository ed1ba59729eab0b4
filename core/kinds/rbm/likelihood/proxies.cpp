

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

}  // namespace

double pseudoLikelihood(const Rbm& model, const UnitMatrix& data, int unitsPerExample,
                        ThreadPool& pool) {
    const Parameters& parameters = model.parameters();
    const int units = model.visible();
    const int scored = std::min(units, unitsPerExample);
    return meanOverBlocks(data, pool, [&](const UnitMatrix& block, std::int64_t first) {
        Matrix input(block.rows(), model.hidden());
        model.hiddenInput(block, input, block.allRows());
        double sum = 0;
        for (int row = 0; row < block.rows(); ++row) {
            const double asItIs = kernels::sumSoftplus(input.row(row));
            for (std::int64_t turn = 0; turn < scored; ++turn) {
                const auto unit = static_cast<int>((first + row + turn * units / scored) % units);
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
        kernels::scaledSigmoid(means, 1, rows);
        double sum = 0;
        for (int row = 0; row < block.rows(); ++row) {
            forEachOn(block.row(row), [&](int unit) { means(row, unit) -= 1; });
            for (const float miss : means.row(row)) sum += miss * miss;
        }
        return sum / model.visible();
    });
}

}  // namespace tempera
