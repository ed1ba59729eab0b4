#pragma once

#include <vector>

namespace tempera {

struct Basins {
    std::vector<int> modeOfCell;
    std::vector<double> weights;  // Of the modes, from left to right.
};

// The modes of a landscape on a square grid, and the cells that lead up to each. A summit is a mode
// if it stands half a nat above its pass to any higher one and holds 0.2% of the probability. There
// are at most eight; what is left over goes to the nearest.
Basins basinsOf(const std::vector<double>& logHeights, const std::vector<double>& probabilities,
                int side);

}  // namespace tempera
