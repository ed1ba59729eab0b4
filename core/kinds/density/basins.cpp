#include "kinds/density/basins.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tempera {
namespace {

constexpr double kLeastProminence = 0.5;
constexpr double kLeastModeWeight = 0.002;
constexpr std::size_t kMostModes = 8;

std::vector<int> neighboursOf(int cell, int side) {
    std::vector<int> cells;
    for (int row = cell / side - 1; row <= cell / side + 1; ++row) {
        for (int column = cell % side - 1; column <= cell % side + 1; ++column) {
            if (std::min(row, column) >= 0 && std::max(row, column) < side)
                cells.push_back(row * side + column);
        }
    }
    return cells;
}

// Lowers the water: each cell that comes out joins its highest neighbour, and where two islands
// meet, one that hardly stands out joins the other. Returns each cell's summit.
std::vector<int> summitsOf(const std::vector<double>& heights, int side) {
    const auto isHigher = [&](int a, int b) {
        return std::pair(heights[a], b) > std::pair(heights[b], a);
    };
    std::vector<int> order(heights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, isHigher);
    std::vector<int> above(heights.size(), -1);
    const auto summitOf = [&](int cell) {
        while (above[cell] != cell) cell = above[cell] = above[above[cell]];
        return cell;
    };
    for (const int cell : order) {
        std::vector<int> dry = neighboursOf(cell, side);
        above[cell] = std::ranges::min(dry, isHigher);
        std::erase_if(dry, [&](int other) { return above[other] < 0; });
        for (const int other : dry) {
            const auto [higher, lower] = std::minmax({summitOf(cell), summitOf(other)}, isHigher);
            if (heights[lower] - heights[cell] < kLeastProminence) above[lower] = higher;
        }
    }
    for (const int cell : order) above[cell] = summitOf(cell);
    return above;
}

}  // namespace

Basins basinsOf(const std::vector<double>& logHeights, const std::vector<double>& probabilities,
                int side) {
    const std::vector<int> summits = summitsOf(logHeights, side);
    std::vector<double> held(summits.size());
    for (std::size_t cell = 0; cell < summits.size(); ++cell)
        held[summits[cell]] += probabilities[cell];
    std::vector<int> modes(summits.size());
    std::iota(modes.begin(), modes.end(), 0);
    std::ranges::sort(modes, {}, [&](int cell) { return std::pair(-held[cell], cell); });
    modes.resize(kMostModes);
    while (modes.size() > 1 && held[modes.back()] < kLeastModeWeight) modes.pop_back();
    std::ranges::sort(modes, {}, [side](int cell) { return std::pair(cell % side, cell); });

    Basins basins{{}, std::vector<double>(modes.size())};
    for (std::size_t cell = 0; cell < summits.size(); ++cell) {
        const std::div_t own = std::div(summits[cell], side);
        const auto nearest = std::ranges::min_element(modes, {}, [&](int mode) {
            const std::div_t other = std::div(mode, side);
            return std::hypot(other.quot - own.quot, other.rem - own.rem);
        });
        basins.modeOfCell.push_back(static_cast<int>(nearest - modes.begin()));
        basins.weights[basins.modeOfCell.back()] += probabilities[cell];
    }
    return basins;
}

}  // namespace tempera
