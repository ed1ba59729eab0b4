#pragma once

#include "numeric/quick_random.h"
#include "settings/key.h"
#include "settings/settings.h"

namespace tempera {

// How late simulated messages and reads are, in worker steps.
struct Delays {
    int least = 0;
    int most = 0;
    // In a replay of real workers, delays follow these running sums over the bins of Staleness.
    std::vector<double> bins;

    bool isReplay() const { return !bins.empty(); }
    int draw(QuickRandom& random) const;

    bool operator==(const Delays&) const = default;
};

extern const ListKey kDelay;
extern const ListKey kDelayShares;

// None unless the workers are simulated and asynchronous. Throws InputError.
Delays delaysOf(const Settings& settings);

}  // namespace tempera
