#pragma once

#include <stop_token>

#include "formats/tables/number_table.h"
#include "settings/key.h"

// Families of sequences are sampled unevenly, so near copies share one vote.
namespace tempera {

extern const Key<double> kDataIdentity;

// Leaves the first of each set of equal sequences among `rows`.
void dropCopies(const NumberTable& alignment, std::vector<int>& rows);

// For every row of the table: 1 over the number of `rows` that agree with it on at least this share
// of the sites. Throws InputError if that would take minutes.
std::vector<float> sequenceWeights(const NumberTable& alignment, std::span<const int> rows,
                                   double identity, const std::stop_token& stop);

}  // namespace tempera
