

#include "mcmc/diagnostics/autocorrelation.h"

#include <algorithm>
#include <cmath>

#include "mcmc/diagnostics/moments.h"

namespace tempera {

std::vector<double> autocorrelation(std::span<const double> chain, int mostLag) {
    std::vector<double> correlations(mostLag < 0 ? 0 : std::size_t{1} + mostLag, NAN);
    if (chain.empty() || !std::ranges::all_of(chain, [](double x) { return std::isfinite(x); })) {
        return correlations;
    }
    std::vector<double> centred(chain.begin(), chain.end());
    scaleToUnit(centred);
    centre(centred);
    const std::vector<double> products = laggedProducts(centred, centred.size());
    if (products[0] == 0) return correlations;
    for (std::size_t lag = 0; lag < std::min(products.size(), correlations.size()); ++lag) {
        correlations[lag] = products[lag] / products[0];
    }
    return correlations;
}

}  // namespace tempera
