#pragma once

#include "kinds/density/basins.h"
#include "kinds/density/densities.h"
#include "numeric/quick_random.h"

namespace tempera {

// Of the `side` x `side` equal cells of the box, row by row from its low corner.
int gridCellOf(Vec2 point, const Bounds& box, int side);

// The exact answer for a density, by the midpoint rule on a fine grid.
class Quadrature {
public:
    static constexpr int kMarginalBins = 64;
    static constexpr int kCellsASide = 16;  // On which the total variation is taken.

    // Throws InputError if the density is no distribution, or is too sharp for the grid.
    explicit Quadrature(const Density& density);

    double logMass() const { return logMass_; }
    Vec2 mean() const { return mean_; }
    Vec2 sd() const { return sd_; }
    std::vector<double> marginalOfX() const;
    std::vector<double> marginalOfY() const;
    std::vector<double> cells() const;
    double shareAtEdge() const;  // In the outermost 64th of the box.

    const std::vector<double>& modeWeights() const { return basins_.weights; }
    int modeOf(Vec2 point) const { return basins_.modeOfCell[gridCellOf(point, box_, kBlocks)]; }

    // A point near an exact draw, at which the density is not zero.
    Vec2 draw(QuickRandom& random) const;

private:
    static constexpr int kBlocks = 128;

    std::vector<double> summed(int bins, int (*binOf)(int column, int row)) const;

    Bounds box_;
    double logMass_ = 0;
    Vec2 mean_;
    Vec2 sd_;
    std::vector<double> blocks_;  // Probabilities.
    std::vector<Vec2> tops_;      // The highest point of each block.
    Basins basins_;
};

}  // namespace tempera
