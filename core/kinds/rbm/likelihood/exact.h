#pragma once

#include <vector>

#include "kinds/rbm/model/model.h"
#include "numeric/unit_matrix.h"

namespace tempera {

// log Z, by a sum in double precision over all states of one layer: see summedUnits().
double exactLogPartition(const Rbm& model, ThreadPool& pool);

inline constexpr int kMostSummedUnits = 25;
// With other units than binary ones, the sum costs as much as one over this many more.
inline int extraSumCost(const UnitLayout& layout) {
    return layout.isBinary() ? 0 : 5;
}
// Whether that takes no longer than a careful AIS: some seconds.
bool isExactSumCheap(const Rbm& model);

// A data set with each distinct row once, which makes small images quick to score.
struct DistinctRows {
    explicit DistinctRows(const Examples& data);

    UnitMatrix rows;
    std::vector<double> shares;
    double boundOffset;
};

// The mean of F(v), in double precision. The mean log-likelihood is -F - log Z; on the
// hidden states of layers below, F is shifted so that this is the bound on that of their data.
double meanFreeEnergy(const Rbm& model, const DistinctRows& data, ThreadPool& pool);

}  // namespace tempera
