#include "kinds/rbm/methods/ladder_settings.h"

#include "kinds/rbm/methods/method.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr int kMostRungs = 1000;

bool hasSpacedLadder(const Settings& settings) {
    return settings[kTypedBetas].empty();
}

bool tunesItself(const Settings& settings) {
    return hasSpacedLadder(settings) && settings[kSpacing] == Spacing::Tuned;
}

const Key<Step> kTuneEvery(
    {.key = "tempering.tune_every",
     .label = "Respace every",
     .automatic = "2,000; on a fixed model, no limit",
     .least = 2,
     .most = 1e12,
     .unit = "scans",
     .help = "A self-tuning ladder respaces itself after 32 scans, then after twice as many "
             "each time, up to this.",
     .takes = Takes::Live,
     .applies = tunesItself});

enum class HotEnd : std::uint8_t { Uniform, BaseRates };

const Key<HotEnd> kHotEnd(
    {.key = "tempering.hot_end",
     .label = "Hot end",
     .fallback = "uniform",
     .choices = {{"uniform", "Uniform noise"}, {"base-rates", "Base rates"}},
     .help = "At β = 0 all values of a unit are equally likely, or as likely as in the data, which "
             "is a "
             "shorter way from the model. Gaussian units keep their mean and spread either way.",
     .takes = Takes::Live,
     .common = true});

}  // namespace

const Key<int> kReplicas({.key = "tempering.replicas",
                          .label = "Replicas",
                          .fallback = 10,
                          .least = 2,
                          .most = kMostRungs,
                          .help = "Rungs of the ladder, the cold one included.",
                          .takes = Takes::Live,
                          .common = true,
                          .applies = hasSpacedLadder});

const Key<double> kHottestBeta(
    {.key = "tempering.beta_min",
     .label = "Hottest β",
     .fallback = 0.0,
     .most = 1,
     .help = "The inverse temperature of the hottest rung. At 0 it is pure noise.",
     .takes = Takes::Live,
     .common = true,
     .applies = hasSpacedLadder});

const Key<Spacing> kSpacing(
    {.key = "tempering.spacing",
     .label = "Spacing",
     .fallback = "even",
     .choices = {{"even", "Even"}, {"geometric", "Geometric"}, {"tuned", "Self-tuning"}},
     .help = "Neighbouring betas differ by a fixed amount or a fixed ratio, or move until all "
             "pairs swap equally often.",
     .takes = Takes::Live,
     .common = true,
     .applies = hasSpacedLadder});

const ListKey kTypedBetas(
    {.key = "tempering.betas",
     .label = "Typed-in ladder",
     .fallback = std::vector<double>{},
     .most = 1,
     .help = "Betas that fall from 1, such as [1, 0.7, 0.3, 0]. They take the place of "
             "replicas, beta_min and spacing.",
     .takes = Takes::Live});

const Key<SwapOrder> kSwapOrder(
    {.key = "tempering.swaps",
     .label = "Swap order",
     .fallback = "alternating",
     .choices = {{"alternating", "Alternating"}, {"random", "Random"}},
     .help = "Even and odd pairs take turns, or a coin picks which are tried.",
     .takes = Takes::Live,
     .common = true});

Keys ladderKeys() {
    return {kReplicas, kHottestBeta, kSpacing, kTuneEvery, kHotEnd, kTypedBetas};
}

bool isTempered(const Settings& settings) {
    return methodUses(settings, kSwapOrder);
}

int rungsOf(const Settings& settings) {
    return hasSpacedLadder(settings) ? settings[kReplicas]
                                     : static_cast<int>(settings[kTypedBetas].size());
}

std::vector<double> betasOf(const Settings& settings) {
    if (const std::vector<double>& typed = settings[kTypedBetas]; !typed.empty()) {
        if (typed.size() < 2 || typed.size() > kMostRungs || typed.front() != 1 ||
            std::ranges::adjacent_find(typed, std::less_equal()) != typed.end()) {
            refuseSetting(kTypedBetas,
                          "tempering.betas must be 2 to {} numbers that start at 1 and fall, such "
                          "as [1, 0.5, 0]",
                          withCommas(kMostRungs));
        }
        return typed;
    }
    if (settings[kSpacing] != Spacing::Geometric)
        return evenBetas(settings[kReplicas], settings[kHottestBeta]);
    if (settings[kHottestBeta] == 0) {
        refuseSetting(
            kHottestBeta,
            "a geometric ladder cannot reach 0; set tempering.beta_min above 0, such as 0.1");
    }
    return geometricBetas(settings[kReplicas], settings[kHottestBeta]);
}

Step tuningRoundOf(const Settings& settings) {
    constexpr Step kWhileTraining = 2000;
    if (!tunesItself(settings)) return 0;
    return settings.find(kTuneEvery).value_or(isSampling(settings) ? kMostSteps : kWhileTraining);
}

bool hasBaseRateHotEnd(const Settings& settings, const DataSummary& data) {
    if (settings[kHotEnd] == HotEnd::Uniform) return false;
    requireData(settings, data, kHotEnd);
    return true;
}

}  // namespace tempera
