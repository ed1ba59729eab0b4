#pragma once

#include <span>

#include "mcmc/diagnostics/convergence.h"
#include "mcmc/variable.h"

namespace tempera {

// How far an estimate is from the exact answer, by one measure.
struct ExactError {
    enum Unit : std::uint8_t {
        Plain,
        Share,   // Is told in per cent.
        Square,  // Grows as the square of a distance, as a divergence does.
    };

    std::string words;  // With {} for the size: "the covariance is {} off".
    double size = 0;
    double limit = 0;  // Up to which it is tolerated.
    Unit unit = Plain;
    double noise = 0;  // The size that chance alone would give. Zero if it is certain.

    double asDistance(double value) const;
    std::string inWords() const;
    std::string limitInWords() const;
};
using ExactErrors = std::vector<ExactError>;

// Batch means, for any measure of distance: the mean squared error of equal batches exceeds the
// squared error of their pool by the batches' scatter. `share` is the part of the draws behind
// `errors` that one batch has. With under four batches the noise is infinite.
void setNoise(ExactErrors& errors, std::span<const ExactErrors> batches, const ExactErrors& pooled,
              double share);

// For each variable whose exact law is known, how far all chains' draws are from it.
ExactErrors errorsFromLaws(const std::vector<Variable>& variables, const std::vector<Draws>& draws);

}  // namespace tempera
