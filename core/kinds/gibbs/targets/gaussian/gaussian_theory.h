#pragma once

#include "kinds/gibbs/targets/gaussian/square_matrix.h"
#include "kinds/gibbs/targets/target.h"

// Johnson, Saunderson and Willsky 2013: "Analyzing Hogwild parallel Gaussian Gibbs sampling".
namespace tempera {

// Of one round of synchronous blocks: x <- Tx + noise. With one worker, of sequential sweeps.
struct RoundTheory {
    double spectralRadius = 0;               // Of T.
    std::optional<SquareMatrix> covariance;  // The stationary one, if the radius is below 1.
};

// `target` has this precision, and says which coordinates are drawn together and who owns them.
RoundTheory synchronousTheory(const SquareMatrix& precision, const Target& target, int workers,
                              int innerSweeps);

// The spectral radius of |I - inv(diag J) J|. Below 1, J is generalised diagonally dominant, and
// the sampler is stable and has the right mean under any schedule.
double dominanceRadius(const SquareMatrix& precision);

}  // namespace tempera
