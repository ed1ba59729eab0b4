

#include "mcmc/diagnostics/half_chains.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mcmc/diagnostics/moments.h"

namespace tempera {

HalfChains::HalfChains(std::vector<double> values, std::size_t length)
    : centred_(std::move(values)), length_(length), halves_(centred_.size() / length) {
    std::vector<double> means(halves_);
    for (std::size_t i = 0; i < halves_; ++i) {
        means[i] = centre(std::span(centred_).subspan(i * length_, length_));
    }
    centre(means);
    const double squares = laggedProduct(centred_, 0);
    withinVariance_ = squares / static_cast<double>(halves_ * (length_ - 1));
    pooledVariance_ = squares / static_cast<double>(centred_.size()) +
                      laggedProduct(means, 0) / static_cast<double>(halves_ - 1);
}

double HalfChains::rhat() const {
    return std::sqrt(pooledVariance_ / withinVariance_);
}

double HalfChains::ess() const {
    if (length_ < 3 || pooledVariance_ == 0) return NAN;
    // Geyer's initial monotone sequence: sum pairs of correlations while they are positive, and let
    // none exceed the one before.
    std::vector<double> transformed;
    std::size_t lag = 0;
    double even = 1;
    double pair = even + correlationAt(1, transformed);
    double leastPair = pair;
    double sum = 0;
    while (pair > 0 && lag + 5 < length_) {
        leastPair = std::min(leastPair, pair);
        sum += leastPair;
        lag += 2;
        even = correlationAt(lag, transformed);
        pair = even + correlationAt(lag + 1, transformed);
    }
    // The rest follows R's posterior: the last even lag steadies antithetic chains, a sequence with
    // no pair counts half of the draws, and the size is at most S log10 S.
    const double lastEven = pair >= 0 || even > 0 ? even : 0;
    const double time = lag == 0 ? 2 : 2 * sum - 1 + lastEven;
    const auto draws = static_cast<double>(centred_.size());
    return draws / std::max(time, 1 / std::log10(draws));
}

std::span<const double> HalfChains::half(std::size_t index) const {
    return std::span(centred_).subspan(index * length_, length_);
}

double HalfChains::correlationAt(std::size_t lag, std::vector<double>& transformed) const {
    // Chains that mix need a few lags, and about this many cost as much as the FFT for all of them.
    constexpr std::size_t kDirectLags = 96;
    double products = 0;
    if (lag < kDirectLags) {
        for (std::size_t i = 0; i < halves_; ++i) products += laggedProduct(half(i), lag);
    } else {
        if (transformed.empty()) transformed = laggedProducts(centred_, length_);
        products = transformed[lag];
    }
    const double covariance = products / static_cast<double>(centred_.size());
    return 1 - (withinVariance_ - covariance) / pooledVariance_;
}

}  // namespace tempera
