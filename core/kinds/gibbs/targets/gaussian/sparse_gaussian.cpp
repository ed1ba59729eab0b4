

#include "kinds/gibbs/targets/gaussian/sparse_gaussian.h"

#include <numeric>
#include <optional>
#include <utility>

#include "kinds/gibbs/targets/gaussian/precisions.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"

namespace tempera {
namespace {

double entryOf(const SparseRows& rows, int row, int column) {
    const auto found = std::ranges::lower_bound(rows[row], column, {}, &SparseEntry::column);
    return found != rows[row].end() && found->column == column ? found->value : 0;
}

double rowTimes(const std::vector<SparseEntry>& row, const Point& x) {
    double sum = 0;
    for (const auto& [column, value] : row) sum += value * x[column];
    return sum;
}

// Conjugate gradients, scaled by the diagonal. A factorisation could fill in without bound, and
// could not be stopped; Eigen's solver would not tell a direction of no curvature.
class Solver {
public:
    Solver(const SparseRows& matrix, Point diagonal, double entries, std::stop_token stop)
        : matrix_(&matrix),
          diagonal_(std::move(diagonal)),
          productsLeft_(static_cast<std::int64_t>(kMostWork / entries)),
          stop_(std::move(stop)) {}

    // None once the work allowed is used up.
    std::optional<Point> solve(Point residual) {
        const std::size_t size = residual.size();
        Point solution(size);
        Point direction(size);
        Point product(size);
        const double first = scaledSquare(residual);
        for (double square = first, previous = first; square > kTolerance * first;) {
            if (stop_.stop_requested()) throw Cancelled();
            if (--productsLeft_ < 0) return std::nullopt;
            for (std::size_t i = 0; i < size; ++i)
                direction[i] = residual[i] / diagonal_[i] + square / previous * direction[i];
            const double length = square / curvatureAlong(direction, product);
            for (std::size_t i = 0; i < size; ++i) {
                solution[i] += length * direction[i];
                residual[i] -= length * product[i];
            }
            previous = std::exchange(square, scaledSquare(residual));
        }
        return solution;
    }

private:
    static constexpr double kMostWork = 1.5e9;
    static constexpr double kTolerance = 1e-14;

    double scaledSquare(const Point& x) const {
        return std::inner_product(x.begin(), x.end(), diagonal_.begin(), 0.0, std::plus(),
                                  [](double value, double scale) { return value * value / scale; });
    }

    double curvatureAlong(const Point& direction, Point& product) const {
        double curvature = 0;
        double ofDiagonal = 0;
        for (std::size_t i = 0; i < direction.size(); ++i) {
            product[i] = rowTimes((*matrix_)[i], direction);
            curvature += direction[i] * product[i];
            ofDiagonal += direction[i] * direction[i] * diagonal_[i];
        }
        if (!(curvature > 1e-12 * ofDiagonal)) {
            refuse("it is not positive definite: there is a direction x in which x'Jx is {}",
                   curvature < -1e-12 * ofDiagonal ? "negative"
                                                   : "zero. Add a little to the diagonal");
        }
        return curvature;
    }

    const SparseRows* matrix_;
    Point diagonal_;
    std::int64_t productsLeft_;
    std::stop_token stop_;
};

}  // namespace

SparseGaussian::SparseGaussian(const MatrixEntries& matrix, const std::stop_token& stop)
    : precision(matrix.rows) {
    for (const auto& [row, column, value] : matrix.entries)
        precision[row].push_back({column, value});
    Point diagonals(matrix.rows);
    for (int row = 0; row < matrix.rows; ++row) checkDiagonal(row, diagonals[row] = diagonal(row));
    for (const auto& [row, column, value] : matrix.entries) {
        const double mirrored = entryOf(precision, column, row);
        checkSymmetry({row, column}, {value, mirrored},
                      std::sqrt(diagonals[row] * diagonals[column]));
    }

    // A random right side has a part along every eigenvector, so solving for it tests them all.
    QuickRandom random({1, Purpose::Target});
    Point side(matrix.rows);
    for (int row = 0; row < matrix.rows; ++row)
        side[row] = std::sqrt(diagonals[row]) * random.normal();
    Solver solver(precision, std::move(diagonals), static_cast<double>(matrix.entries.size()),
                  stop);
    if (!solver.solve(side)) return;

    constexpr int kMostProbes = 32;
    for (int probe = 0; probe < kMostProbes; ++probe) {
        // Steps of the golden ratio spread any number of probes evenly.
        const auto row = static_cast<int>(std::fmod(0.5 + 0.6180339887 * probe, 1) * matrix.rows);
        std::ranges::fill(side, 0);
        side[row] = 1;
        const std::optional<Point> column = solver.solve(side);
        if (!column) return;
        variances.emplace_back(row, (*column)[row]);
    }
}

double SparseGaussian::diagonal(int row) const {
    return entryOf(precision, row, row);
}

double SparseGaussian::quadratic(const Point& x) const {
    double sum = 0;
    for (std::size_t row = 0; row < x.size(); ++row) sum += x[row] * rowTimes(precision[row], x);
    return sum;
}

}  // namespace tempera
