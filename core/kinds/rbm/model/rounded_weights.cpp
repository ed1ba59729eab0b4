#include "kinds/rbm/model/rounded_weights.h"

#include <atomic>
#include <cmath>

#include "numeric/rounding.h"

namespace tempera {

float RoundedWeights::leastStepFor(const Matrix& weights) {
    std::vector<double> ofRow(weights.rows());
    std::vector<double> ofColumn(weights.columns());
    float largest = 1e-15F;
    for (int row = 0; row < weights.rows(); ++row) {
        for (int column = 0; column < weights.columns(); ++column) {
            const float size = std::abs(weights(row, column));
            ofRow[row] += size;
            ofColumn[column] += size;
            largest = std::max(largest, size);
        }
    }
    // Rounding can add half a step for each term.
    const auto stepFor = [](const std::vector<double>& spans, int terms) {
        return static_cast<float>(std::ranges::max(spans) / std::max(1.0, 65'000 - terms / 2.0));
    };
    return std::max(
        {stepFor(ofRow, weights.columns()), stepFor(ofColumn, weights.rows()), largest / 32'000});
}

RoundedWeights::RoundedWeights(int visible, int hidden)
    : byVisibleUnit_(visible, hidden), byHiddenUnit_(hidden, visible) {}

bool RoundedWeights::take(const Matrix& weights, float step, ThreadPool& pool,
                          const Change& change) {
    constexpr double kCost = 64;  // Of a weight, in additions.
    WholeMatrix& up = byVisibleUnit_.matrix.wholes;
    WholeMatrix& down = byHiddenUnit_.matrix.wholes;
    pool.forBlocks({0, down.panels()}, weights.columns(), kCost * kStripColumns * weights.columns(),
                   [&](Range bands, Range columns) {
                       for (auto [panel, end] = up.panelsIn(columns); panel < end; ++panel) {
                           for (int band = bands.begin; band < bands.end; ++band) {
                               if (change)
                                   change({down.panel(band).begin,
                                           std::min(down.panel(band).end, weights.rows())},
                                          {panel * kStripColumns, (panel + 1) * kStripColumns});
                               kernels::roundTile(weights, step, {band, panel}, up, down);
                               byVisibleUnit_.measure(byHiddenUnit_, band, panel);
                               byHiddenUnit_.measure(byVisibleUnit_, panel, band);
                           }
                       }
                   });
    static std::atomic<std::uint64_t> editions = 0;
    for (Way* way : {&byVisibleUnit_, &byHiddenUnit_}) {
        way->matrix.step = step;
        way->matrix.edition = ++editions;
    }
    return byVisibleUnit_.findMiddles() && byHiddenUnit_.findMiddles();
}

RoundedWeights::Way::Way(int rows, int columns)
    : matrix(rows, columns),
      positives(WholeMatrix(0, rows).panels() * matrix.middles.size()),
      sizes(positives) {}

void RoundedWeights::Way::measure(const Way& other, int down, int across) {
    const std::size_t place = down * matrix.middles.size() + matrix.wholes.panel(across).begin;
    kernels::measureColumns(matrix.wholes, other.matrix.wholes.panel(down), across,
                            &positives[place], &sizes[place]);
}

// The greatest sum of a column takes all its positive entries, and the least all its negative ones.
bool RoundedWeights::Way::findMiddles() {
    const std::size_t columns = matrix.middles.size();
    for (std::size_t column = 0; column < columns; ++column) {
        int greatest = 0;
        int span = 0;
        for (std::size_t place = column; place < sizes.size(); place += columns) {
            greatest += positives[place];
            span += sizes[place];
        }
        if (span >= kernels::kTooLarge) return false;
        matrix.middles[column] = (2 * greatest - span) / 2;
    }
    return true;
}

}  // namespace tempera
