#pragma once

#include <array>
#include "mcmc/trace_tracks.h"

namespace tempera {

struct Quantity {
    const char* series;
    const char* label;
};

// A target is judged by the first of these that it has.
inline constexpr std::array kUsualErrors{
    Quantity{tracks::kCovarianceError, "Relative covariance error"},
    Quantity{tracks::kMeanError, "RMS error of the mean (sd)"},
    Quantity{tracks::kTotalVariation, "Total variation"},
    Quantity{tracks::kEnergyError, "Relative error of the energy"},
    Quantity{tracks::kPerplexity, "Held-out perplexity"}};

}  // namespace tempera
