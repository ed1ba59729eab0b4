#pragma once

#include <vector>

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// log Z, by a sum in double precision over all states of the smaller layer.
double exactLogPartition(const Rbm& model, ThreadPool& pool);

inline constexpr int kMostSummedUnits = 25;
// Whether that takes no longer than a careful AIS: some seconds.
bool isExactSumCheap(const Rbm& model);

// A data set with each distinct row once, which makes small images quick to score.
struct DistinctRows {
    explicit DistinctRows(const UnitMatrix& data);

    UnitMatrix rows;
    std::vector<double> shares;
};

// The mean of F(v), in double precision. The mean log-likelihood is -F - log Z.
double meanFreeEnergy(const Rbm& model, const DistinctRows& data, ThreadPool& pool);

}  // namespace tempera
