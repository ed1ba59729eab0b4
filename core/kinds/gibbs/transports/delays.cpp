#include "kinds/gibbs/transports/delays.h"

#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/transports/staleness.h"

namespace tempera {
namespace {

Delays delaysWithin(const std::vector<double>& range) {
    const auto isWhole = [](double steps) { return steps == std::floor(steps); };
    if (range.empty() || range.size() > 2 || range.front() > range.back() ||
        !std::ranges::all_of(range, isWhole)) {
        refuseSetting(
            kDelay,
            "sampler.delay must be one whole number, or the least and the most, such as [0, 4]");
    }
    return {static_cast<int>(range.front()), static_cast<int>(range.back())};
}

Delays delaysInShares(std::vector<double> bins) {
    while (!bins.empty() && bins.back() == 0) bins.pop_back();
    std::partial_sum(bins.begin(), bins.end(), bins.begin());
    if (bins.empty() || bins.size() > Staleness::kBins || std::isinf(bins.back())) {
        refuseSetting(kDelayShares,
                      "sampler.delay_shares must be up to {} shares that are not all zero, such as "
                      "[0.5, 0.3, 0.2]",
                      Staleness::kBins);
    }
    return {0, Staleness::mostOf(static_cast<int>(bins.size()) - 1), std::move(bins)};
}

}  // namespace

const ListKey kDelay(
    {.key = "sampler.delay",
     .label = "Delay",
     .fallback = std::vector{0.0, 0.0},
     .most = 10'000,
     .unit = "worker steps",
     .help = "The least and the most by which a message, or a read of shared memory, is late.",
     .takes = Takes::Live,
     .common = true,
     .applies = [](const Settings& all) { return !all.has(kDelayShares); }});

const ListKey kDelayShares(
    {.key = "sampler.delay_shares",
     .label = "Delay shares",
     .automatic = "not used",
     .help = "In place of a range: the shares of delays of 0, 1, 2 to 3, 4 to 7 and so on, as "
             "real workers measure them."});

int Delays::draw(QuickRandom& random) const {
    if (!isReplay()) return random.between(least, most);
    const auto bin = static_cast<int>(
        std::ranges::lower_bound(bins, random.uniform() * bins.back()) - bins.begin());
    return random.between(Staleness::leastOf(bin), Staleness::mostOf(bin));
}

Delays delaysOf(const Settings& settings) {
    if (const GibbsOptions options = gibbsOptions(settings, 1);
        !options.isAsynchronous() || options.isReal())
        return {};
    return settings.has(kDelayShares) ? delaysInShares(settings[kDelayShares])
                                      : delaysWithin(settings[kDelay]);
}

}  // namespace tempera
