#pragma once

#include "data/data_set.h"
#include "mcmc/tempering/ladder.h"
#include "record/report.h"
#include "settings/key.h"

// The keys under [tempering], which parallel tempering and tempered transitions share.
namespace tempera {

enum class Spacing : std::uint8_t { Even, Geometric, Tuned };

extern const Key<int> kReplicas;
extern const Key<double> kHottestBeta;
extern const Key<Spacing> kSpacing;
extern const ListKey kTypedBetas;
extern const Key<SwapOrder> kSwapOrder;

Keys ladderKeys();  // All but the swap order.

bool isTempered(const Settings& settings);  // By parallel tempering.
int rungsOf(const Settings& settings);
std::vector<double> betasOf(const Settings& settings);  // Throws InputError.
// The longest round of a ladder that tunes itself; zero for another.
Step tuningRoundOf(const Settings& settings);
// Throws InputError if it asks for them and there is no data.
bool hasBaseRateHotEnd(const Settings& settings, const DataSummary& data);

}  // namespace tempera
