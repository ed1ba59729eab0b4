#pragma once

#include "mcmc/variable.h"
#include "record/report.h"

// The last digits of a draw are noise, which no picture shows and no file can compress. These drop
// them from frames that are only drawn.
namespace tempera {

// Variables with a known sd are rounded, by at most 1/4,096 of it. So that a chain that creeps is
// still seen to, it is also by at most 1/512 of their median move in the frame.
Tensor<float> shortenedTrace(Tensor<float> trace, const std::vector<Variable>& variables);

// To multiples of 2^-12.
void shortenCorrelations(Report& analysis);

}  // namespace tempera
