#pragma once

#include "async/target.h"

namespace tempera {

struct SparseEntry {
    int column = 0;
    double value = 0;
};
using SparseRows = std::vector<std::vector<SparseEntry>>;

// A density proportional to exp(b'x - x'Jx / 2), for a positive definite precision J.
class GaussianTarget final : public Target {
public:
    GaussianTarget(const SparseRows& precision, Point shift, int blockSize, double largestSd = 1);

    void field(const Point& state, int block, std::span<double> field) const override;
    void draw(int block, std::span<const double> field, QuickRandom& random,
              std::span<double> values) const override;
    std::span<const int> inputs(int block) const override { return inputs_[block]; }
    double bound() const override { return bound_; }

private:
    Point shift_;
    SparseRows outside_;                        // The entries of J that leave their row's block.
    std::vector<std::vector<double>> factors_;  // Of each block: L with LL' = J_BB, row by row.
    std::vector<std::vector<int>> inputs_;
    double bound_;
};

}  // namespace tempera
