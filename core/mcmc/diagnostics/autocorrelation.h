#pragma once

#include <span>
#include <vector>

namespace tempera {

// At lags 0 to `mostLag`. NaN where the chain is too short, constant or not finite.
std::vector<double> autocorrelation(std::span<const double> chain, int mostLag);

}  // namespace tempera
