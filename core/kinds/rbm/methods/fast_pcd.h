#pragma once

#include "kinds/rbm/methods/method.h"
#include "settings/settings.h"

namespace tempera {

struct FastWeights {
    double rate = 0.01;
    double decay = 0.95;

    bool operator==(const FastWeights&) const = default;
};

Method fastPcd(ChainOptions options, FastWeights fast);
bool hasFastWeights(const Settings& settings);

}  // namespace tempera
