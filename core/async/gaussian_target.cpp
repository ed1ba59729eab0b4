#include "async/gaussian_target.h"

#include <set>

#include "async/square.h"

namespace tempera {

GaussianTarget::GaussianTarget(const SparseRows& precision, Point shift, int blockSize,
                               double largestSd)
    : Target(static_cast<int>(precision.size()), blockSize),
      shift_(std::move(shift)),
      outside_(precision.size()),
      bound_(kUsualBound * std::max(1.0, largestSd / 10)) {
    for (int block = 0; block < blocks(); ++block) {
        const auto [first, end] = coordinates(block);
        Square inside(end - first);
        std::set<int> others;
        for (int row = first; row < end; ++row) {
            for (const SparseEntry& entry : precision[row]) {
                if (entry.column >= first && entry.column < end) {
                    inside(row - first, entry.column - first) = entry.value;
                } else {
                    outside_[row].push_back(entry);
                    others.insert(entry.column / this->blockSize());
                }
            }
        }
        factors_.push_back(choleskyFactor(inside).value().values);
        inputs_.emplace_back(others.begin(), others.end());
    }
}

void GaussianTarget::field(const Point& state, int block, std::span<double> field) const {
    const auto [first, end] = coordinates(block);
    for (int row = first; row < end; ++row) {
        double sum = shift_[row];
        for (const auto& [column, value] : outside_[row]) sum -= value * state[column];
        field[row - first] = sum;
    }
}

// v = inv(L') (inv(L) h + z) has the mean inv(J_BB) h and the covariance inv(J_BB).
void GaussianTarget::draw(int block, std::span<const double> field, QuickRandom& random,
                          std::span<double> values) const {
    const int width = coordinates(block).size();
    const auto factor = [&, &all = factors_[block]](int row, int column) {
        return all[row * width + column];
    };
    for (int row = 0; row < width; ++row) {
        double rest = field[row];
        for (int column = 0; column < row; ++column) rest -= factor(row, column) * values[column];
        values[row] = rest / factor(row, row);
    }
    for (int row = width - 1; row >= 0; --row) {
        double rest = values[row] + random.normal();
        for (int later = row + 1; later < width; ++later)
            rest -= factor(later, row) * values[later];
        values[row] = rest / factor(row, row);
    }
}

}  // namespace tempera
