#include "kinds/density/quadrature.h"

#include <numeric>

#include "numeric/log_space.h"

namespace tempera {
namespace {

constexpr int kFineSide = 768;

Vec2 midpointOf(int cell, const Bounds& box, int side) {
    const auto [row, column] = std::div(cell, side);
    return box.at((column + 0.5) / side, (row + 0.5) / side);
}

std::vector<double> logsOnGrid(const Density& density, int side) {
    std::vector<double> logs(static_cast<std::size_t>(side) * side);
    for (int cell = 0; cell < side * side; ++cell) {
        const Vec2 at = midpointOf(cell, density.box, side);
        logs[cell] = density.log(at);
        if (std::isnan(logs[cell])) {
            refuseSetting(kDensityFormula,
                          "density.log is not a number at x = {:.3g}, y = {:.3g}, as after the "
                          "root or logarithm of a negative number. Make the box smaller, or write "
                          "log(0) where the density is zero",
                          at.x, at.y);
        }
        if (logs[cell] == HUGE_VAL)
            refuseSetting(kDensityFormula, "density.log is infinite at x = {:.3g}, y = {:.3g}",
                          at.x, at.y);
    }
    return logs;
}

double logIntegral(const std::vector<double>& logs, const Bounds& box) {
    const Vec2 size = box.high - box.low;
    return logSumExp(logs) + std::log(size.x * size.y / static_cast<double>(logs.size()));
}

// A coarser grid must give the same mass.
void checkResolved(const Density& density, const std::vector<double>& logs, double logMass) {
    constexpr int kCoarseSide = 331;
    if (std::isinf(logMass)) {
        refuseSetting(kDensityFormula,
                      "density.log has no mass in its box: it is minus infinity at every point "
                      "tried. Transition the box to where the density is");
    }
    if (std::abs(logMass) > 1e9)
        refuseSetting(kDensityFormula,
                      "density.log reaches {:.3g} in its box, and the limit is 1e9", logMass);
    if (std::abs(logIntegral(logsOnGrid(density, kCoarseSide), density.box) - logMass) < 0.02)
        return;
    const Vec2 top = midpointOf(static_cast<int>(std::ranges::max_element(logs) - logs.begin()),
                                density.box, kFineSide);
    const Vec2 shares = density.box.sharesOf(top) - Vec2{0.5, 0.5};
    refuseSetting(
        kDensityFormula, "density.log cannot be summed: near x = {:.3g}, y = {:.3g} it {}", top.x,
        top.y,
        std::max(std::abs(shares.x), std::abs(shares.y)) > 0.499
            ? "rises steeply to the edge, so its mass lies outside the box. Transition the "
              "box, or check the sign"
            : "is infinite, or too sharp for the box. Draw the box closer around it");
}

}  // namespace

int gridCellOf(Vec2 point, const Bounds& box, int side) {
    const auto binOf = [side](double share) {
        return static_cast<int>(std::fmin(std::fmax(share * side, 0), side - 1));
    };
    const Vec2 shares = box.sharesOf(point);
    return binOf(shares.y) * side + binOf(shares.x);
}

Quadrature::Quadrature(const Density& density)
    : box_(density.box), blocks_(std::size_t{kBlocks} * kBlocks), tops_(blocks_.size()) {
    const std::vector<double> logs = logsOnGrid(density, kFineSide);
    logMass_ = logIntegral(logs, box_);
    checkResolved(density, logs, logMass_);

    const double logSum = logSumExp(logs);
    const Vec2 centre = box_.at(0.5, 0.5);
    std::vector<double> heights(blocks_.size(), -HUGE_VAL);
    Vec2 squares;
    for (int cell = 0; cell < std::ssize(logs); ++cell) {
        const Vec2 at = midpointOf(cell, box_, kFineSide);
        const Vec2 off = at - centre;
        const double probability = std::exp(logs[cell] - logSum);
        mean_ = mean_ + probability * off;
        squares = squares + probability * Vec2{off.x * off.x, off.y * off.y};
        const int block = gridCellOf(at, box_, kBlocks);
        blocks_[block] += probability;
        if (logs[cell] > heights[block])
            std::tie(heights[block], tops_[block]) = std::pair(logs[cell], at);
    }
    sd_ = {std::sqrt(squares.x - mean_.x * mean_.x), std::sqrt(squares.y - mean_.y * mean_.y)};
    mean_ = mean_ + centre;
    // What rounding leaves of a symmetric density's mean.
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        if (std::abs(mean_.*axis) < 1e-12 * sd_.*axis) mean_.*axis = 0;
    }
    basins_ = basinsOf(heights, blocks_, kBlocks);
}

std::vector<double> Quadrature::summed(int bins, int (*binOf)(int column, int row)) const {
    std::vector<double> sums(bins);
    for (int block = 0; block < std::ssize(blocks_); ++block)
        sums[binOf(block % kBlocks, block / kBlocks)] += blocks_[block];
    return sums;
}

std::vector<double> Quadrature::marginalOfX() const {
    return summed(kMarginalBins,
                  [](int column, int /*row*/) { return column * kMarginalBins / kBlocks; });
}

std::vector<double> Quadrature::marginalOfY() const {
    return summed(kMarginalBins,
                  [](int /*column*/, int row) { return row * kMarginalBins / kBlocks; });
}

std::vector<double> Quadrature::cells() const {
    return summed(kCellsASide * kCellsASide, [](int column, int row) {
        return row * kCellsASide / kBlocks * kCellsASide + column * kCellsASide / kBlocks;
    });
}

double Quadrature::shareAtEdge() const {
    return summed(2, [](int column, int row) {
        const int inward = std::min({column, row, kBlocks - 1 - column, kBlocks - 1 - row});
        return inward < kBlocks / kMarginalBins ? 0 : 1;
    })[0];
}

Vec2 Quadrature::draw(QuickRandom& random) const {
    std::vector<double> below(blocks_.size());
    std::partial_sum(blocks_.begin(), blocks_.end(), below.begin());
    return tops_[std::ranges::lower_bound(below, random.uniform() * below.back()) - below.begin()];
}

}  // namespace tempera
