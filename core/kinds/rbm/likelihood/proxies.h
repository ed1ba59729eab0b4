#pragma once

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"

// Scores that are cheap at any size. Neither is a likelihood: both can improve while it collapses.
namespace tempera {

// The mean over examples of the sum over bits and sites of log p(v_i | the others) (Besag 1975).
// There must be no real-valued units.
// Each example is scored on `unitsPerExample` evenly spaced units, different ones from example to
// example, and the sum is scaled up to all units.
double pseudoLikelihood(const Rbm& model, const UnitMatrix& data, int unitsPerExample,
                        ThreadPool& pool);

// The mean over examples and units of (v - E(v | h))^2, with h drawn from p(h | v).
double reconstructionError(const Rbm& model, const UnitMatrix& data, std::uint64_t seed,
                           ThreadPool& pool);

}  // namespace tempera
