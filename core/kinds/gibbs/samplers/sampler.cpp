#include "kinds/gibbs/samplers/sampler.h"

#include <algorithm>

#include "kinds/gibbs/transports/staleness.h"

namespace tempera {

int GibbsOptions::drawDelay(QuickRandom& random) const {
    if (delayBins.empty()) return random.between(leastDelay, mostDelay);
    const auto bin =
        static_cast<int>(std::ranges::lower_bound(delayBins, random.uniform() * delayBins.back()) -
                         delayBins.begin());
    return random.between(Staleness::leastOf(bin), Staleness::mostOf(bin));
}

}  // namespace tempera
