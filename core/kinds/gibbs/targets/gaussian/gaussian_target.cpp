#include "kinds/gibbs/targets/gaussian/gaussian_target.h"

namespace tempera {
namespace {

Conditional conditionalOf(const SparseRows& precision, const Point& shift, Range block) {
    Conditional conditional{.shift = {shift.begin() + block.begin, shift.begin() + block.end}};
    int reach = 0;
    for (int row = block.begin; row < block.end; ++row) {
        for (const auto& [column, value] : precision[row]) {
            if (column < block.begin || column >= block.end) {
                conditional.links.push_back({row - block.begin, column, -value});
            } else {
                reach = std::max(reach, row - column);
            }
        }
    }
    conditional.factor.resize(block.size() * (reach + 1));
    for (int row = block.begin; row < block.end; ++row) {
        const int diagonal = (row - block.begin) * (reach + 1) + reach;
        for (const auto& [column, value] : precision[row]) {
            if (column >= block.begin && column <= row)
                conditional.factor[diagonal - (row - column)] = value;
        }
    }
    factorBand(conditional.factor, block.size());
    return conditional;
}

PlainTarget::Tables gaussianTables(const SparseRows& precision, const Point& shift, int blockSize,
                                   double largestSd) {
    PlainTarget::Tables tables{.blockSize = blockSize};
    tables.bound *= std::max(1.0, largestSd / 10);
    const auto size = static_cast<int>(precision.size());
    for (int first = 0; first < size; first += blockSize)
        tables.add(conditionalOf(precision, shift, {first, std::min(size, first + blockSize)}));
    return tables;
}

}  // namespace

GaussianTarget::GaussianTarget(const SparseRows& precision, const Point& shift, int blockSize,
                               double largestSd)
    : PlainTarget(gaussianTables(precision, shift, blockSize, largestSd)) {}

}  // namespace tempera
