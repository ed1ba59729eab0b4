#pragma once

#include <array>

#include "kinds/gibbs/targets/gaussian/gp_problem.h"
#include "kinds/topics/topic_kind.h"

namespace tempera {

struct Quantity {
    const char* series;
    const char* label;
};

// A target is judged by the first of these that it has.
inline constexpr std::array kUsualErrors{
    Quantity{series::kCovarianceError, "Relative covariance error"},
    Quantity{series::kMeanError, "RMS error of the mean (sd)"},
    Quantity{series::kTotalVariation, "Total variation"},
    Quantity{series::kEnergyError, "Relative error of the energy"},
    Quantity{series::kPerplexity, "Held-out perplexity"}};

}  // namespace tempera
