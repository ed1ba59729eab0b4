#pragma once

#include "kinds/gibbs/targets/plain_target.h"

namespace tempera {

struct SparseEntry {
    int column = 0;
    double value = 0;
};
using SparseRows = std::vector<std::vector<SparseEntry>>;

// A density proportional to exp(b'x - x'Jx / 2), for a positive definite precision J.
class GaussianTarget final : public PlainTarget {
public:
    GaussianTarget(const SparseRows& precision, const Point& shift, int blockSize,
                   double largestSd = 1);
};

}  // namespace tempera
